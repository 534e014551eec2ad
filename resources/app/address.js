// Addresses as text. `URL` would re-encode them, and a destination must keep its bytes.

/** @typedef {import("./api.js").Link} Link */

/** @param {string} typed */
export function withDefaultScheme(typed) {
    const text = typed.trim();
    // "example.org:8080/a" has a port, and "mailto:a@example.org" a scheme.
    if (!text || /^[a-z][a-z0-9+.-]*:(?!\d+(?:[/?#]|$))/i.test(text)) return text;
    return (text.startsWith("//") ? "https:" : "https://") + text;
}

/**
 * Each parameter replaces the URL's own of that name. The rest of the URL stays as it is.
 * @param {string} url
 * @param {[name: string, value: string][]} parameters
 */
export function withParameters(url, parameters) {
    if (parameters.length === 0) return url;
    const [, address, query = "", fragment] = /^([^?#]*)(?:\?([^#]*))?(.*)$/s.exec(url) ?? [];
    const kept = query
        .split("&")
        .filter((pair) => pair && !parameters.some(([name]) => pair.split("=")[0] === name));
    const added = parameters.map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
    return `${address}?${[...kept, ...added].join("&")}${fragment}`;
}

/**
 * The short URL as people say it.
 * @param {Link} link
 */
export function nameOf(link) {
    return link.short_url.replace(/^https?:\/\//, "");
}

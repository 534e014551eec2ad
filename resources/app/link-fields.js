// The fields that making and editing a link share, between a form's texts and the API's values.

import { withDefaultScheme } from "./address.js";
import { find, fromTemplate } from "./dom.js";

/** @typedef {import("./form.js").Texts} Texts */

/** @type {Record<string, (text: string) => unknown>} */
const readers = {
    long_url: withDefaultScheme,
    custom_alias: (text) => text.trim() || null,
    domain: (text) => text || null,
    title: (text) => text.trim() || null,
    tags: (text) =>
        text
            .split(",")
            .map((tag) => tag.trim())
            .filter(Boolean),
    expiry_date: (text) => (text ? new Date(text).toISOString() : null),
    password: (text) => text || null,
    max_clicks: (text) => (text ? Number(text) : null),
    forward_query: Boolean,
};

/** @param {HTMLFormElement} form */
export function addLinkFields(form) {
    find(".link-fields", form).replaceWith(fromTemplate("#link-fields"));
}

/**
 * @param {Texts} texts
 * @returns {import("./api.js").Body}
 */
export function bodyFrom(texts) {
    const known = Object.keys(texts).filter((name) => name in readers);
    return Object.fromEntries(known.map((name) => [name, readers[name](texts[name])]));
}

/** @param {Date} time */
function asLocalText(time) {
    const shifted = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
    return shifted.toISOString().slice(0, "2031-01-01T00:00".length);
}

/**
 * @param {import("./api.js").Link} link
 * @returns {Texts}
 */
export function textsOf(link) {
    return {
        long_url: link.long_url ?? "",
        title: link.title ?? "",
        tags: link.tags.join(", "),
        expiry_date: link.expires_at ? asLocalText(new Date(link.expires_at)) : "",
        max_clicks: String(link.max_clicks ?? ""),
        forward_query: link.forward_query ? "on" : "",
    };
}

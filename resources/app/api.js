// The server's API, as far as the page uses it. /api/v1/openapi.json describes all of it.

/**
 * @typedef {object} Link
 * @property {string} short_url
 * @property {string} short_code
 * @property {string | null} domain null for the default one
 * @property {string | null} long_url null once erased, and where the link is protected and another's
 * @property {string | null} title
 * @property {string[]} tags
 * @property {"active" | "expired" | "revoked" | "used_up"} status
 * @property {number} clicks
 * @property {boolean} erased
 * @property {boolean} forward_query
 * @property {boolean} has_password
 * @property {number | null} max_clicks
 * @property {number} owner
 * @property {number} version
 * @property {string} created_at
 * @property {string | null} expires_at
 */

/** @typedef {Link & {confirmed: boolean, unconfirmed_nodes: string[]}} ChangedLink */
/** @typedef {{id: number, name: string, role: "admin" | "member" | "viewer"}} Account */
/** @typedef {{host: string, is_default: boolean}} Domain */
/** @typedef {Record<string, unknown>} Body */
/** @typedef {{query?: Record<string, string>, body?: Body, headers?: Record<string, string>}} Extras */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} Page
 */

const patienceMs = 30_000;

/** A failure whose message is fit to show. */
export class Problem extends Error {
    /**
     * @param {string} message
     * @param {{status?: number, field?: string}} cause `field` is the name of the one at fault
     */
    constructor(message, { status, field } = {}) {
        super(message);
        this.status = status;
        this.field = field;
    }

    /** @param {unknown} thrown */
    static from(thrown) {
        if (thrown instanceof Problem) return thrown;
        reportError(thrown);
        return new Problem(`This page has a fault: ${String(thrown)}`);
    }
}

/** @param {Response} response */
async function problemIn(response) {
    // A proxy's own error page is not JSON.
    const said = await response.json().catch(() => null);
    const detail =
        said?.detail ?? `The server answered with status ${response.status}. Try again in a moment.`;
    return new Problem(detail, { status: response.status, field: said?.field });
}

export class Api {
    #key;
    #lastCreate = { body: "", id: "" };
    /** Called when the server does not take the key. */
    onRefusal = () => {};

    /** @param {string} key */
    constructor(key) {
        this.#key = key;
    }

    /** @returns {Promise<Account>} */
    account() {
        return this.#json("GET", "accounts/me");
    }

    /** @returns {Promise<Page<Domain>>} */
    domains() {
        return this.#json("GET", "domains");
    }

    /**
     * @param {Record<string, string>} query
     * @returns {Promise<Page<Link>>}
     */
    list(query) {
        return this.#json("GET", "urls", { query });
    }

    /**
     * Sending the same again after a failure makes no second link, even if only the answer was lost.
     * @param {Body} body
     * @returns {Promise<Link>}
     */
    async create(body) {
        if (JSON.stringify(body) !== this.#lastCreate.body)
            this.#lastCreate = {
                body: JSON.stringify(body),
                id: crypto.getRandomValues(new Uint32Array(4)).join("-"),
            };
        const link = await this.#json("POST", "urls", {
            body,
            headers: { "Idempotency-Key": this.#lastCreate.id },
        });
        this.#lastCreate.body = "";
        return link;
    }

    /**
     * @param {Link} link
     * @returns {Promise<Link>}
     */
    reread(link) {
        return this.#json("GET", pathOf(link), { query: domainOf(link) });
    }

    /**
     * @param {Link} link
     * @returns {Promise<Page<{action: string, actor_id: number}>>} newest first
     */
    history(link) {
        return this.#json("GET", `${pathOf(link)}/history`, { query: domainOf(link) });
    }

    /**
     * Fails with status 412 if the link has changed since it was read.
     * @param {Link} link
     * @param {Body} body
     * @returns {Promise<ChangedLink>}
     */
    edit(link, body) {
        const headers = { "If-Match": `"${link.version}"` };
        return this.#json("PATCH", pathOf(link), { query: domainOf(link), body, headers });
    }

    /**
     * @param {Link} link
     * @returns {Promise<ChangedLink>}
     */
    revoke(link) {
        return this.#json("DELETE", pathOf(link), { query: domainOf(link) });
    }

    /**
     * @param {Link} link
     * @returns {Promise<ChangedLink>}
     */
    restore(link) {
        return this.#json("POST", `${pathOf(link)}/restore`, { query: domainOf(link) });
    }

    /**
     * @param {Link} link
     * @param {string} format
     */
    qrCode(link, format) {
        const query = { ...domainOf(link), format, size: "1024" };
        return this.#send("GET", `${pathOf(link)}/qr`, { query }, (response) => response.blob());
    }

    /**
     * @param {string} method
     * @param {string} path
     * @param {Extras} extras
     */
    #json(method, path, extras = {}) {
        return this.#send(method, path, extras, (response) => response.json());
    }

    /**
     * @template Answer
     * @param {string} method
     * @param {string} path
     * @param {Extras} extras
     * @param {(response: Response) => Promise<Answer>} read
     */
    async #send(method, path, { query = {}, body, headers }, read) {
        const url = new URL(`api/v1/${path}`, document.baseURI);
        for (const [name, value] of Object.entries(query)) if (value) url.searchParams.set(name, value);
        /** @type {Response} */
        let response;
        try {
            response = await fetch(url, {
                method,
                headers: {
                    Authorization: `Bearer ${this.#key}`,
                    "Content-Type": "application/json",
                    ...headers,
                },
                body: body && JSON.stringify(body),
                redirect: "error", // it must not carry the key somewhere else
                signal: AbortSignal.timeout(patienceMs),
            });
            if (response.ok) return await read(response);
        } catch {
            throw new Problem("The server did not answer. Check your connection, and try again.");
        }
        if (response.status === 401) this.onRefusal();
        throw await problemIn(response);
    }
}

/** @param {Link} link */
function pathOf(link) {
    return `urls/${encodeURIComponent(link.short_code)}`;
}

/** @param {Link} link */
function domainOf(link) {
    return { domain: link.domain ?? "" };
}

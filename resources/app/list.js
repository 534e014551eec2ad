import { Problem } from "./api.js";
import { find, findAs } from "./dom.js";
import { Editor } from "./edit.js";
import { reportChange, reportFailure } from "./notice.js";
import { makeRow } from "./row.js";

/** @typedef {import("./api.js").Link} Link */

const pageSize = 25;
const typingPauseMs = 150;

/** The team's links: searching, paging, and the changes that start from a row. */
export class LinkList {
    #session;
    #editor;
    #section = find("#links");
    #filters = findAs("form", HTMLFormElement, this.#section);
    #list = find("ul", this.#section);
    /** @type {Map<string, HTMLElement>} by short URL */
    #rows = new Map();
    #latestRequest = 0;
    /** @type {(link: Link) => void} */
    onChange = () => {};

    /** @type {import("./row.js").Actions} */
    #actions = {
        edit: (link) => this.#edit(link),
        revoke: (link) => this.#revoke(link).catch(reportFailure),
        restore: (link) => this.#restore(link).catch(reportFailure),
        pickTag: (tag) => this.#filterByTag(tag),
    };

    /** @param {import("./session.js").Session} session */
    constructor(session) {
        this.#session = session;
        this.#editor = new Editor(session.api);

        const owner = find("[name=owner]", this.#filters);
        owner.append(new Option("Mine", String(session.account.id)));
        owner.hidden = session.account.role === "viewer";

        let pause = 0;
        this.#filters.oninput = () => {
            clearTimeout(pause);
            pause = setTimeout(() => this.reload(), typingPauseMs);
        };
        this.#filters.onsubmit = (event) => event.preventDefault();
        find("#tag-filter button").onclick = () => this.#filterByTag("");
    }

    show() {
        this.#section.hidden = false;
        this.reload();
    }

    reload() {
        const entries = [...new FormData(this.#filters)].map(([name, value]) => [name, String(value)]);
        find("#more").hidden = true; // its cursor belongs to the search before
        void this.#load(Object.fromEntries(entries));
    }

    /**
     * @param {Record<string, string>} filters
     * @param {string} cursor empty for the first page
     */
    async #load(filters, cursor = "") {
        const request = ++this.#latestRequest;
        const page = await this.#session.api
            .list({ ...filters, cursor, limit: String(pageSize) })
            .catch(Problem.from);
        if (request !== this.#latestRequest) return;

        if (!cursor) {
            this.#rows.clear();
            this.#list.replaceChildren();
        }
        const [more, retry, state] = [find("#more"), find("#retry"), find("#list-state")];
        const isFailure = page instanceof Problem;
        more.hidden = isFailure || !page.next_cursor;
        retry.hidden = !isFailure;
        state.classList.toggle("error", isFailure);
        if (isFailure) {
            state.textContent = page.message;
            retry.onclick = () => this.#load(filters, cursor);
            return;
        }

        // In the order of clicks, a link can move from one page to the next.
        const rows = page.items
            .filter((link) => !this.#rows.has(link.short_url))
            .map((link) => this.#rowFor(link));
        this.#list.append(...rows);
        if (cursor && rows.length > 0) find(".short", rows[0]).focus();
        more.onclick = () => this.#load(filters, page.next_cursor ?? "");
        state.textContent = this.#summary(filters, !more.hidden);
    }

    /**
     * @param {Record<string, string>} filters
     * @param {boolean} hasMore
     */
    #summary({ q, owner, status, tag }, hasMore) {
        const count = this.#rows.size;
        if (count === 0) return q || owner || status || tag ? "No link matches." : "There are no links yet.";
        if (hasMore) return `The first ${count} links`;
        return count === 1 ? "1 link" : `${count} links`;
    }

    /** @param {Link} link */
    #rowFor(link) {
        const row = makeRow(link, this.#session, this.#actions);
        this.#rows.set(link.short_url, row);
        return row;
    }

    /**
     * @param {Link} link
     * @param {string} button the one that takes the focus, unless the user has gone on to something else
     */
    #update(link, button) {
        this.onChange(link);
        const before = this.#rows.get(link.short_url);
        if (!before) return;
        const takesFocus =
            before.contains(document.activeElement) || document.activeElement === find("#links-heading");
        const row = this.#rowFor(link);
        before.replaceWith(row);
        if (takesFocus) find(link.erased ? ".short" : button, row).focus();
    }

    /** @param {string} tag */
    #filterByTag(tag) {
        findAs("[name=tag]", HTMLInputElement, this.#filters).value = tag;
        find("#tag-filter bdi").textContent = tag;
        find("#tag-filter").hidden = !tag;
        find(tag ? "#tag-filter button" : "#links-heading").focus();
        this.reload();
    }

    /** @param {Link} link */
    #edit(link) {
        this.#editor.open(link, (saved) => {
            this.#update(saved, ".edit");
            reportChange("Saved", saved);
        });
    }

    /** @param {Link} link */
    async #revoke(link) {
        const revoked = await this.#session.api.revoke(link);
        this.#update(revoked, ".restore");
        reportChange("Revoked", revoked, () => this.#actions.restore(revoked));
    }

    /** @param {Link} link */
    async #restore(link) {
        const restored = await this.#session.api.restore(link);
        this.#update(restored, ".revoke");
        reportChange("Restored", restored);
    }
}

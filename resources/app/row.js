// One link in the list.

import { nameOf } from "./address.js";
import { find, fromTemplate, make } from "./dom.js";
import { presentLink } from "./share.js";

/** @typedef {import("./api.js").Link} Link */
/** @typedef {import("./session.js").Session} Session */
/** @typedef {Record<"edit" | "revoke" | "restore", (link: Link) => void> & {pickTag: (tag: string) => void}} Actions */

const day = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const minute = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const statusNames = { expired: "Expired", revoked: "Revoked", used_up: "Used up" };

/**
 * @param {string} text
 * @param {string} kind
 */
function badge(text, kind = "") {
    return make("span", { className: `badge ${kind}`, textContent: text });
}

/** @param {Link} link */
function factsOf(link) {
    const created = new Date(link.created_at);
    /** @type {HTMLElement[]} */
    const facts = [
        make("time", {
            dateTime: link.created_at,
            title: `Made ${minute.format(created)}`,
            textContent: day.format(created),
        }),
    ];
    if (link.status !== "active") facts.push(badge(statusNames[link.status], link.status));
    else if (link.expires_at) facts.push(badge(`Until ${minute.format(new Date(link.expires_at))}`));
    if (link.has_password) facts.push(badge("Password"));
    return facts;
}

/**
 * @param {string} tag
 * @param {Actions} actions
 */
function tagButton(tag, actions) {
    const button = make("button", {
        className: "tag",
        title: "Show links with this tag",
        onclick: () => actions.pickTag(tag),
    });
    button.append(make("bdi", { textContent: tag }));
    return button;
}

/**
 * A member can't restore what an admin has revoked, and only the link's history says who did.
 * @param {HTMLElement} row
 * @param {Link} link
 * @param {Session} session
 */
async function markIfTakenDown(row, link, { api, account }) {
    const { items } = await api.history(link);
    const revoke = items.find(({ action }) => action === "link.revoked");
    if (!revoke || revoke.actor_id === account.id) return;
    find(".badge.revoked", row).textContent = "Revoked by an admin";
    find(".restore", row).remove();
}

/**
 * @param {Link} link
 * @param {Session} session
 * @param {Actions} actions
 */
export function makeRow(link, session, actions) {
    const { api, account } = session;
    const row = fromTemplate("#row");

    presentLink(row, link, api);
    if (link.title) find("h3", row).textContent = link.title;
    else find("h3", row).remove();
    find(".facts", row).append(...factsOf(link), ...link.tags.map((tag) => tagButton(tag, actions)));

    const limit = link.max_clicks === null ? "" : `of ${link.max_clicks.toLocaleString()} `;
    find(".clicks strong", row).textContent = link.clicks.toLocaleString();
    find(".clicks span", row).textContent =
        limit + ((link.max_clicks ?? link.clicks) === 1 ? "click" : "clicks");

    find(".buttons", row).ariaLabel = nameOf(link);
    const isOwn = account.role === "member" && link.owner === account.id;
    const mayChange = (account.role === "admin" || isOwn) && !link.erased;
    const isRevoked = link.status === "revoked";
    const offered = { edit: mayChange, revoke: mayChange && !isRevoked, restore: mayChange && isRevoked };
    for (const action of /** @type {const} */ (["edit", "revoke", "restore"])) {
        const button = find(`.${action}`, row);
        if (!offered[action]) button.remove();
        // Restore takes Revoke's place, so the second half of a double click would undo the first.
        button.onclick = ({ detail: clicksInARow }) => {
            if (clicksInARow < 2) actions[action](link);
        };
    }
    // If this fails, Restore stays, and the server has the last word.
    if (isOwn && offered.restore) markIfTakenDown(row, link, session).catch(() => {});
    return row;
}

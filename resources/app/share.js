// What the list and a new link both offer: the two addresses, Copy and the QR code.

import { nameOf } from "./address.js";
import { Problem } from "./api.js";
import { find, findAs } from "./dom.js";
import { reportFailure, speak } from "./notice.js";
import { showQrCode } from "./qr.js";

/** @typedef {import("./api.js").Link} Link */

const copiedForMs = 2000;

/**
 * The older way, which also works over plain HTTP.
 * @param {string} text
 */
function copyByCommand(text) {
    /** @param {ClipboardEvent} event */
    const supply = (event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
    };
    document.addEventListener("copy", supply);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", supply);
    if (!isCopied) throw new Problem(`The browser does not allow copying. The link is ${text}`);
}

/**
 * @param {Link} link
 * @param {HTMLElement} label
 */
async function copy(link, label) {
    try {
        await navigator.clipboard.writeText(link.short_url);
    } catch {
        copyByCommand(link.short_url);
    }
    speak(`Copied ${nameOf(link)}`);
    label.textContent = "Copied";
    setTimeout(() => (label.textContent = "Copy"), copiedForMs);
}

/**
 * @param {HTMLElement} place
 * @param {Link} link
 * @param {import("./api.js").Api} api
 */
export function presentLink(place, link, api) {
    place.classList.toggle("dead", link.status !== "active");
    const short = findAs(".short", HTMLAnchorElement, place);
    short.href = link.short_url;
    short.textContent = nameOf(link);

    const destination = find(".destination", place);
    destination.title = link.long_url ?? "";
    destination.textContent =
        link.long_url ?? (link.erased ? "Erased" : "Shown only to its owner and admins");

    find(".copy", place).onclick = () => copy(link, find(".copy span", place)).catch(reportFailure);
    find(".qr", place).onclick = () => showQrCode(link, api).catch(reportFailure);
}

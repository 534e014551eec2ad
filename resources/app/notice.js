// The one line at the foot of the window that says how an action went.

import { nameOf } from "./address.js";
import { Problem } from "./api.js";
import { find } from "./dom.js";

const notice = find("#notice");
const undoButton = find(".undo", notice);

function dismiss() {
    if (notice.contains(document.activeElement)) find("#links-heading").focus({ preventScroll: true });
    notice.hidden = true;
}

find(".dismiss", notice).onclick = dismiss;

/**
 * For screen readers alone.
 * @param {string} text
 */
export function speak(text) {
    find("#spoken").replaceChildren(text);
}

/**
 * It stays until it is dismissed or replaced, so nobody has to race for Undo.
 * @param {string} text
 * @param {"done" | "warning" | "failure"} tone
 * @param {() => void} [undo]
 */
function show(text, tone, undo) {
    find("p", notice).textContent = text;
    notice.className = tone;
    undoButton.hidden = !undo;
    undoButton.onclick = () => {
        dismiss();
        undo?.();
    };
    notice.hidden = false;
    speak(text);
}

/** @param {unknown} thrown */
export function reportFailure(thrown) {
    show(Problem.from(thrown).message, "failure");
}

/**
 * @param {"Saved" | "Revoked" | "Restored"} verb
 * @param {import("./api.js").ChangedLink} link
 * @param {() => void} [undo]
 */
export function reportChange(verb, link, undo) {
    const done = `${verb} ${nameOf(link)}`;
    if (link.confirmed) {
        show(`${done}.`, "done", undo);
        return;
    }
    const nodes = new Intl.ListFormat("en").format(link.unconfirmed_nodes) || "every server";
    show(
        `${done}, but it is not confirmed by ${nodes}. For a while, some visitors may still get the link as it was.`,
        "warning",
        undo,
    );
}

// Signing in and out, and where the key is kept meanwhile.

import { Api, Problem } from "./api.js";
import { find, findAs } from "./dom.js";
import { Form } from "./form.js";

/** @typedef {{api: Api, account: import("./api.js").Account}} Session */

// Two servers may share an origin, under different paths.
const keyName = `waypost-key:${location.pathname}`;

/** @param {"sessionStorage" | "localStorage"} name */
function storage(name) {
    try {
        return window[name];
    } catch {
        return null; // a browser that blocks site data: the key lasts until the page is left
    }
}

const thisTab = storage("sessionStorage");
const thisDevice = storage("localStorage");

function forgetKey() {
    thisTab?.removeItem(keyName);
    thisDevice?.removeItem(keyName);
}

// Signing out of the device reaches its other tabs too.
addEventListener("storage", ({ key, newValue }) => {
    if (key === keyName && newValue === null) location.reload();
});

export function signOut() {
    forgetKey();
    location.reload();
}

/**
 * @param {string} key
 * @returns {Promise<Session>}
 */
async function open(key) {
    if (!/^[ -~]+$/.test(key)) throw new Problem("That is not a key. Paste it again.", { field: "key" });
    const api = new Api(key);
    api.onRefusal = forgetKey;
    try {
        const account = await api.account();
        // The fresh page tries the key once more, and says what is wrong with it.
        api.onRefusal = () => location.reload();
        return { api, account };
    } catch (thrown) {
        const problem = Problem.from(thrown);
        if (problem.status === 401) problem.field = "key";
        throw problem;
    }
}

/** @param {import("./form.js").Texts} texts */
async function openAndKeep(texts) {
    // To a browser, HTTPS and loopback are secure. A key is kept only after this check has let it by.
    if (!isSecureContext && !texts.allow_http)
        throw new Problem("Your key was not sent. Tick the box to send it anyway.", { field: "allow_http" });
    const key = texts.key.trim();
    const session = await open(key);
    forgetKey();
    (texts.remember ? thisDevice : thisTab)?.setItem(keyName, key);
    return session;
}

/**
 * @param {Problem} [reason] why a kept key did not do
 * @returns {Promise<Session>}
 */
function askForKey(reason) {
    const element = findAs("#sign-in", HTMLFormElement);
    find("#plain-http").hidden = isSecureContext;
    element.hidden = false;
    return new Promise((resolve) => {
        const form = new Form(element, async (texts) => {
            resolve(await openAndKeep(texts));
            element.remove();
        });
        form.control("key").focus();
        if (reason) form.show(reason);
    });
}

export async function signIn() {
    const kept = thisTab?.getItem(keyName) ?? thisDevice?.getItem(keyName);
    return kept ? open(kept).catch(askForKey) : askForKey();
}

// The web page's parts, found as a user or a screen reader finds them.

import { expectFocusOn } from "./browser.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").Locator} Locator */

/**
 * @param {Page | Locator} within
 * @param {string} name
 */
export function button(within, name) {
    return within.getByRole("button", { name, exact: true });
}

/**
 * @param {Page | Locator} within
 * @param {string} label
 */
export function field(within, label) {
    return within.getByLabel(label, { exact: true }).filter({ visible: true });
}

/**
 * @param {Page | Locator} within
 * @param {Record<string, string>} texts by label
 */
export async function fill(within, texts) {
    for (const [label, text] of Object.entries(texts)) await field(within, label).fill(text);
}

/**
 * Waits until the field is marked as wrong and has the focus, and gives what a screen reader says of it.
 * @param {Locator} control
 */
export async function errorOf(control) {
    await expectFocusOn(control.and(control.page().locator("[aria-invalid=true]")));
    const lastNote = (await control.getAttribute("aria-describedby"))?.split(" ").at(-1);
    return control.page().locator(`#${lastNote}[role=alert]`).innerText();
}

/**
 * @param {Page} page
 * @param {string} key
 */
export async function enterKey(page, key) {
    await field(page, "Your key").fill(key);
    await button(page, "Sign in").click();
}

/**
 * @param {Page} page
 * @param {string} url
 * @param {string} key
 */
export async function signIn(page, url, key) {
    await page.goto(`${url}/app`);
    await enterKey(page, key);
    await button(page, "Sign out").waitFor();
}

/**
 * @param {Page} page
 * @param {string} code
 */
export function rowOf(page, code) {
    return page
        .getByRole("listitem")
        .filter({ has: page.getByRole("link", { name: new RegExp(`/${code}$`) }) });
}

/** @param {Page} page */
export async function listedCodes(page) {
    const names = await page.getByRole("listitem").getByRole("link").allInnerTexts();
    return names.map((name) => name.split("/").at(-1));
}

/** @param {Page} page */
export function newLink(page) {
    return page.getByRole("group", { name: "Your new link" });
}

/**
 * What Ctrl-V gives.
 * @param {Page} page
 */
export async function pasted(page) {
    await field(page, "Destination").press("Control+V");
    return field(page, "Destination").inputValue();
}

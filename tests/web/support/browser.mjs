import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { root } from "./places.mjs";

/** @type {typeof import("playwright-core")} */
const playwright = createRequire(join(root, "build/npm/"))("playwright-core");

/** It leads to loopback, but the browser takes it for another machine. No other name resolves. */
export const distantHost = "waypost.test";

/** What would show, run or load something, if a page took it for HTML. */
export const markup = `<img src=x onerror=alert(1)><b>"bold"</b>&amp;{{more}}`;

export const phone = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

const patienceMs = 30_000;

export function launch() {
    return playwright.chromium.launch({
        executablePath: execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
        // In the C locale, Chromium can't give a download a name that is not ASCII.
        env: { ...process.env, LC_ALL: "C.UTF-8" },
        args: [
            "--disable-gpu",
            "--disable-quic",
            "--no-proxy-server",
            `--host-resolver-rules=MAP ${distantHost} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`,
        ],
    });
}

/**
 * Runs `use` in a fresh profile. Fails if any page meanwhile breaks its content security policy, throws,
 * opens an alert, or asks for anything from outside `origins`.
 * @param {import("playwright-core").Browser} browser
 * @param {string[]} origins
 * @param {import("playwright-core").BrowserContextOptions} options
 * @param {(page: import("playwright-core").Page) => Promise<void>} use
 */
export async function watched(browser, origins, options, use) {
    const context = await browser.newContext({ locale: "en-GB", timezoneId: "Asia/Kolkata", ...options });
    context.setDefaultTimeout(patienceMs);
    /** @type {string[]} */
    const faults = [];
    context.on("request", (request) => {
        if (!origins.includes(new URL(request.url()).origin)) faults.push(`request to ${request.url()}`);
    });
    context.on("weberror", (error) => faults.push(`thrown: ${error.error().stack}`));
    context.on("dialog", (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        void dialog.dismiss();
    });
    await context.addInitScript(() =>
        addEventListener("securitypolicyviolation", (event) => {
            throw new Error(`${event.blockedURI} breaks ${event.effectiveDirective}`);
        }),
    );
    try {
        await use(await context.newPage());
    } finally {
        await context.close();
        assert.deepEqual(faults, []);
    }
}

/**
 * @template T
 * @param {() => Promise<T>} read
 * @param {T} expected
 */
export async function eventually(read, expected) {
    const deadline = Date.now() + patienceMs;
    let actual = await read();
    while (!isDeepStrictEqual(actual, expected) && Date.now() < deadline) actual = await pause(20).then(read);
    assert.deepEqual(actual, expected);
}

/** @param {import("playwright-core").Locator} element */
export function expectFocusOn(element) {
    return element.and(element.page().locator(":focus")).waitFor();
}

/** @param {import("playwright-core").Page} page */
export async function expectToFitPhone(page) {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
}

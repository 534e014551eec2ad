import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { after, describe, it } from "node:test";
import { expectFocusOn, expectToFitPhone, launch, markup, phone, watched } from "./support/browser.mjs";
import { serve } from "./support/site.mjs";
import { Waypost } from "./support/waypost.mjs";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
const server = await Waypost.start(["limits.auth=3/1h"]);
const destination = await serve(async (request, response) => {
    const arrival = `${request.method} ${request.url} ${await text(request)}`;
    response.writeHead(200, { "Content-Type": "text/plain" }).end(arrival);
});

/** @param {(page: Page) => Promise<void>} use */
function asVisitor(use, origins = [server.url, destination.url]) {
    return watched(browser, origins, phone, use);
}

/** @param {Page} page */
function heading(page) {
    return page.getByRole("heading").innerText();
}

/**
 * Also that no form data came along.
 * @param {Page} page
 * @param {string} path
 */
async function expectArrivalAt(page, path) {
    await page.waitForURL(destination.url + path);
    assert.equal((await page.innerText("body")).trim(), `GET ${path}`);
}

/**
 * @param {Page} page
 * @param {string} password
 */
async function tryPassword(page, password) {
    await expectFocusOn(page.getByLabel("Password"));
    await page.keyboard.insertText(password);
    await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}

describe("the visitors' pages", () => {
    after(() => Promise.all([browser.close(), server.stop(), destination.stop()]));

    it("ask for a password, and lead on only with the right one", async () => {
        const password = "pä ss&w+rd=%41";
        const link = await server.create("locked", {
            long_url: `${destination.url}/hush`,
            title: markup,
            password,
            redirect_status: 307,
        });
        await asVisitor(async (page) => {
            await page.goto(link.short_url);
            assert.equal(await heading(page), "This link needs a password");
            await expectToFitPhone(page);

            await tryPassword(page, markup);
            assert.equal(await page.getByRole("alert").innerText(), "That is not the password.");
            assert.doesNotMatch(await page.content(), /hush|bold/);

            await tryPassword(page, password);
            await expectArrivalAt(page, "/hush");
        });
    });

    it("stop taking passwords after too many wrong ones", async () => {
        const link = await server.create("guessed", { long_url: destination.url, password: "right" });
        await asVisitor(
            async (page) => {
                await page.goto(link.short_url);
                for (const password of ["one", "two", "three", "right"]) await tryPassword(page, password);
                assert.match(await page.getByRole("alert").innerText(), /Too many wrong passwords/);
            },
            [server.url],
        );
    });

    it("spend a limited link's click on the button, and not on looking", async () => {
        const link = await server.create("once", {
            long_url: `${destination.url}/hush?a=1`,
            max_clicks: 1,
            forward_query: true,
        });
        await asVisitor(async (page) => {
            for (const rest of ["", "+", "?b=2"]) {
                await page.goto(link.short_url + rest);
                assert.equal(await heading(page), "Open this link?");
                assert.doesNotMatch(await page.content(), /hush/);
            }
            await page.getByRole("button", { name: "Open the link" }).tap();
            await expectArrivalAt(page, "/hush?a=1&b=2");

            await page.goto(link.short_url);
            assert.equal(await heading(page), "This link has been used up");
        });
    });

    it("do not lose a one-time link to a double click", async () => {
        let clickedTwice = Promise.resolve({});
        const slow = await serve((_, response) => clickedTwice.then(() => response.end("Arrived")));
        const link = await server.create("hasty", { long_url: slow.url, max_clicks: 1 });
        const doubleClick = async (/** @type {Page} */ page) => {
            await page.goto(link.short_url);
            clickedTwice = page.waitForEvent("console", (message) => message.text() === "clicked twice");
            // From inside, since Playwright would wait for the first click's page to load.
            await page.getByRole("button").evaluate((/** @type {HTMLElement} */ button) => {
                const betweenClicksMs = 200;
                setTimeout(() => {
                    button.click();
                    console.log("clicked twice");
                }, betweenClicksMs);
                button.click();
            });
            await page.getByText(/Arrived|used up/).waitFor();
            assert.equal(page.url(), `${slow.url}/`);
        };
        await asVisitor(doubleClick, [server.url, slow.url]).finally(slow.stop);
    });

    it("preview a destination as text, and load nothing from it", async () => {
        const link = await server.create("marked", {
            long_url: `${destination.url}/${markup}?${"long".repeat(500)}`,
            title: markup,
        });
        await asVisitor(
            async (page) => {
                await page.goto(`${link.short_url}+`);
                assert.equal(await page.getByRole("code").innerText(), link.long_url);
                assert.equal(await page.locator("b, img").count(), 0);
                await expectToFitPhone(page);
            },
            [server.url],
        );
    });

    it("lead on from a preview by way of the short link, so that a revoke holds", async () => {
        const link = await server.create("vorschau-ü", { long_url: `${destination.url}/shown` });
        await asVisitor(async (page) => {
            const onward = page.getByRole("link", { name: "Open the link" });
            await page.goto(`${link.short_url}+`);
            await onward.tap();
            await expectArrivalAt(page, "/shown");

            await page.goto(`${link.short_url}+`);
            await server.call("DELETE", "urls/vorschau-ü");
            await onward.tap();
            await page.getByRole("heading", { name: "This link is no longer available" }).waitFor();
        });
    });
});

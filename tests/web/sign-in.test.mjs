import assert from "node:assert/strict";
import { request as forward } from "node:http";
import { after, describe, it } from "node:test";
import { distantHost, launch, watched } from "./support/browser.mjs";
import { serve } from "./support/site.mjs";
import { Waypost } from "./support/waypost.mjs";
import {
    button,
    enterKey,
    errorOf,
    field,
    fill,
    newLink,
    pasted,
    rowOf,
    signIn,
} from "./support/web-page.mjs";

const browser = await launch();
const server = await Waypost.start();

/**
 * Whether a new tab gets in without being asked for the key.
 * @param {import("playwright-core").Page} page
 */
async function newTabIsSignedIn(page) {
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    return (await tab.getByRole("button", { name: /^Sign (in|out)$/ }).innerText()) === "Sign out";
}

describe("signing in to the web page", () => {
    after(() => Promise.all([browser.close(), server.stop()]));

    it("says what is wrong with a key, beside it", () =>
        watched(browser, [server.url], {}, async (page) => {
            await page.goto(`${server.url}/app`);
            await enterKey(page, "wp_wrong");
            assert.match(await errorOf(field(page, "Your key")), /key/);
            await enterKey(page, "ключ");
            assert.match(await errorOf(field(page, "Your key")), /not a key/);
            await enterKey(page, ` ${server.adminKey} `);
            await button(page, "Sign out").waitFor();
        }));

    it("keeps the key for one tab, or if asked for the device, until signing out", () =>
        watched(browser, [server.url], {}, async (page) => {
            await signIn(page, server.url, server.adminKey);
            assert.equal(await newTabIsSignedIn(page), false);
            await page.reload();
            await button(page, "Sign out").click();

            await field(page, "Stay signed in on this device").check();
            await enterKey(page, server.adminKey);
            await button(page, "Sign out").waitFor();
            assert.equal(await newTabIsSignedIn(page), true);

            await button(page, "Sign out").click();
            for (const tab of page.context().pages()) await button(tab, "Sign in").waitFor();
            assert.equal(await page.evaluate(() => localStorage.length + sessionStorage.length), 0);
        }));

    it("asks for another key once its own is revoked", () =>
        watched(browser, [server.url], {}, async (page) => {
            const { account, id, key } = await server.addAccount("leaver", "member");
            await signIn(page, server.url, key);
            await page.waitForLoadState("networkidle");
            await server.call("DELETE", `accounts/${account}/keys/${id}`);
            await field(page, "Search").fill("anything");
            assert.match(await errorOf(field(page, "Your key")), /key/);
            assert.equal(await page.evaluate(() => sessionStorage.length), 0);
        }));

    it("sends no key over plain HTTP beyond loopback, until the user says so", () => {
        const distant = server.url.replace("127.0.0.1", distantHost);
        return watched(browser, [distant], {}, async (page) => {
            /** @type {string[]} */
            const sent = [];
            page.on("request", (request) =>
                sent.push(JSON.stringify([request.url(), request.headers(), request.postData()])),
            );
            const keyWasSent = () => sent.some((request) => request.includes(server.adminKey));
            const consent = field(page, "Send my key unencrypted");

            await page.goto(`${distant}/app`);
            await enterKey(page, server.adminKey);
            assert.match(await errorOf(consent), /was not sent/);
            await page.reload();
            await consent.waitFor();
            assert.equal(keyWasSent(), false);

            await consent.check();
            await enterKey(page, server.adminKey);
            await fill(page, { Destination: "example.org/plain-http" });
            assert.equal(keyWasSent(), true);

            // Browsers withhold their clipboard API from such a page.
            await button(page, "Shorten").click();
            await button(newLink(page), "Copy").click();
            await button(newLink(page), "Copied").waitFor();
            assert.equal(await pasted(page), await newLink(page).getByRole("link").getAttribute("href"));
        });
    });

    it("works behind a proxy that serves Waypost under a path", async () => {
        await server.create("proxied");
        const proxy = await serve((request, response) => {
            const path = request.url?.match(/^\/go(\/.*)/)?.[1];
            if (!path) return void response.writeHead(404).end();
            const { method, headers } = request;
            request.pipe(
                forward(server.url + path, { method, headers }, (answer) =>
                    answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
                ),
            );
        });
        await watched(browser, [proxy.url], {}, async (page) => {
            await signIn(page, `${proxy.url}/go`, server.adminKey);
            await button(rowOf(page, "proxied"), "Revoke").click();
            await button(page, "Undo").waitFor();
        }).finally(proxy.stop);
        await server.expectLink("proxied", { status: "revoked" });
    });
});

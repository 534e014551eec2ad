import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import {
    eventually,
    expectFocusOn,
    expectToFitPhone,
    launch,
    markup,
    phone,
    watched,
} from "./support/browser.mjs";
import { scratchFolder } from "./support/places.mjs";
import { Waypost } from "./support/waypost.mjs";
import {
    button,
    errorOf,
    field,
    fill,
    listedCodes,
    newLink,
    pasted,
    rowOf,
    signIn,
} from "./support/web-page.mjs";

/** @typedef {import("playwright-core").Page} Page */

const browser = await launch();
const server = await Waypost.start();
await server.call("POST", "domains", { host: "other.test" });

/**
 * @param {(page: Page) => Promise<void>} use
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function signedIn(use, key = server.adminKey, options = {}) {
    return watched(browser, [server.url], options, async (page) => {
        await signIn(page, server.url, key);
        await use(page);
    });
}

/**
 * @param {Page} page
 * @param {string} code
 */
async function openEditor(page, code) {
    await button(rowOf(page, code), "Edit").click();
    return page.getByRole("dialog");
}

/** @param {string} image */
function decodeQr(image) {
    return execFileSync("zbarimg", ["--quiet", "--raw", "--oneshot", "--nodbus", image], {
        encoding: "utf8",
    }).trim();
}

describe("the web page", () => {
    after(() => Promise.all([browser.close(), server.stop()]));

    it("shortens and copies by keyboard alone, adding https://", () =>
        signedIn(async (page) => {
            await expectFocusOn(field(page, "Destination"));
            await page.keyboard.type(" example.org:8443/a?b=%7e\n");
            await expectFocusOn(button(newLink(page), "Copy"));
            await page.keyboard.press("Enter");
            await button(newLink(page), "Copied").waitFor();

            const [link] = (await server.call("GET", "urls?limit=1")).items;
            assert.equal(link.long_url, "https://example.org:8443/a?b=%7e");
            assert.equal(await pasted(page), link.short_url);

            const dialog = await openEditor(page, link.short_code);
            await fill(dialog, { Destination: "example.org/mended" });
            await page.keyboard.press("Enter");
            await newLink(page).getByText("https://example.org/mended").waitFor();
        }));

    it("sends every option, and clears them for the next link", () =>
        signedIn(async (page) => {
            await page.locator("summary", { hasText: "Options" }).click();
            await page.getByText("Campaign (UTM)").click();
            await fill(page, {
                Destination: "example.org/sale?utm_source=old&q=a+b#top",
                Alias: "rebajas-ñ",
                Title: "Spring sale",
                Tags: "sale, spring ,",
                Expires: "2099-06-01T12:00",
                Password: " open sesame ",
                "Click limit": "5",
                Source: "news & views",
                Campaign: "spring",
            });
            await page.getByRole("combobox", { name: "Domain" }).selectOption("other.test");
            await page.getByLabel("Pass on a visitor's").first().check();
            await page.getByText("Options 8 set").waitFor();
            await button(page, "Shorten with these options").click();

            await newLink(page)
                .getByRole("link", { name: /^other\.test.*\/rebajas-ñ$/ })
                .waitFor();
            await server.expectLink("rebajas-ñ?domain=other.test", {
                long_url:
                    "https://example.org/sale?q=a+b&utm_source=news%20%26%20views&utm_campaign=spring#top",
                title: "Spring sale",
                tags: ["sale", "spring"],
                expires_at: "2099-06-01T06:30:00Z",
                has_password: true,
                max_clicks: 5,
                forward_query: true,
            });

            await fill(page, { Destination: "example.org/plain" });
            await button(page, "Shorten").click();
            await newLink(page).getByText("https://example.org/plain", { exact: true }).waitFor();
            const [{ short_code: code }] = (await server.call("GET", "urls?limit=1")).items;
            await server.expectLink(code, { title: null, has_password: false, max_clicks: null });
        }));

    it("shows each error beside its field, and unfolds that", () =>
        signedIn(async (page) => {
            await server.create("taken");
            await fill(page, { Destination: "javascript:alert(1)" });
            await button(page, "Shorten").click();
            assert.match(await errorOf(field(page, "Destination")), /must start with http/);

            await page.locator("summary", { hasText: "Options" }).click();
            await fill(page, { Destination: "example.org", Alias: "Taken" });
            assert.equal(await page.locator("[aria-invalid]").count(), 0);
            await page.locator("summary", { hasText: "Options" }).click();
            await button(page, "Shorten").click();
            assert.match(await errorOf(field(page, "Alias")), /"Taken" is taken/);

            await fill(page, { Alias: "" });
            await field(page, "Expires").pressSequentially("01");
            await button(page, "Shorten").click();
            assert.match(await errorOf(field(page, "Expires")), /incomplete/);
        }));

    it("makes one link when an answer is lost and the user tries again", () =>
        signedIn(async (page) => {
            await page.route("**/api/v1/urls", (route) => route.fetch().then(() => route.abort()), {
                times: 1,
            });
            await fill(page, { Destination: "example.org/answer-lost" });
            await button(page, "Shorten").click();
            await page.getByRole("alert").getByText("The server did not answer").waitFor();
            await button(page, "Shorten").click();
            await newLink(page).waitFor();
            assert.equal((await server.call("GET", "urls?q=answer-lost")).items.length, 1);
        }));

    it("shows and saves a QR code that decodes", async () => {
        const link = await server.create("größe", { domain: "other.test" });
        const scan = async (/** @type {Page} */ page) => {
            await button(rowOf(page, "größe"), "QR code").click();
            const image = page.getByRole("img", { name: "QR code of" });
            await image.evaluate((/** @type {HTMLImageElement} */ element) => element.decode());
            const path = join(scratchFolder(), "qr.png");
            await image.screenshot({ path, caret: "initial" });
            assert.equal(decodeQr(path), encodeURI(link.short_url));

            const [download] = await Promise.all([
                page.waitForEvent("download"),
                page.getByText("Save as PNG").click(),
            ]);
            assert.equal(download.suggestedFilename(), "größe.png");
            assert.equal(decodeQr(await download.path()), encodeURI(link.short_url));

            await page.keyboard.press("Escape");
            await expectFocusOn(button(rowOf(page, "größe"), "QR code"));
        };
        await signedIn(scan, server.adminKey, { colorScheme: "dark" });
    });

    it("searches as the user types, pages, and filters", async () => {
        const codes = Array.from({ length: 30 }, (_, index) => `paged-${index}`);
        for (const code of codes) await server.create(code, { tags: code.endsWith("7") ? ["R&D"] : [] });
        await server.create("unrelated");
        await server.call("DELETE", "urls/paged-17");
        codes.reverse();
        await signedIn(async (page) => {
            await field(page, "Search").pressSequentially("paged-");
            await eventually(() => listedCodes(page), codes.slice(0, 25));
            await button(page, "Show more").click();
            await eventually(() => listedCodes(page), codes);
            await expectFocusOn(rowOf(page, codes[25]).getByRole("link"));
            assert.ok(await button(page, "Show more").isHidden());

            await button(rowOf(page, "paged-7"), "R&D").click();
            await eventually(() => listedCodes(page), ["paged-27", "paged-17", "paged-7"]);
            await field(page, "Status").selectOption("Revoked");
            await eventually(() => listedCodes(page), ["paged-17"]);
            await field(page, "Search").fill("nothing like it");
            await page.getByRole("status").getByText("No link matches.").waitFor();
        });
    });

    it("drops the late answer to an earlier search", async () => {
        await Promise.all([server.create("tortoise"), server.create("hare")]);
        await signedIn(async (page) => {
            /** @type {import("playwright-core").Route[]} */
            const held = [];
            await page.route(/q=tortoise/, (route) => void held.push(route));
            await field(page, "Search").fill("tortoise");
            await eventually(async () => held.length, 1);
            await field(page, "Search").fill("hare");
            await eventually(() => listedCodes(page), ["hare"]);

            await Promise.all([page.waitForEvent("requestfinished"), held[0].continue()]);
            await button(rowOf(page, "hare"), "Revoke").click();
            await button(page, "Undo").waitFor();
            assert.deepEqual(await listedCodes(page), ["hare"]);
        });
    });

    it("says when the list can't be had, and tries again", async () => {
        await server.create("patience");
        await signedIn(async (page) => {
            await rowOf(page, "patience").waitFor();
            await page.context().setOffline(true);
            await field(page, "Search").fill("patience");
            await page.getByRole("status").getByText("The server did not answer").waitFor();
            assert.deepEqual(await listedCodes(page), []);
            await page.context().setOffline(false);
            await button(page, "Try again").click();
            await eventually(() => listedCodes(page), ["patience"]);
        });
    });

    it("edits only the fields that were changed", async () => {
        const kept = { expires_at: "2099-01-01T00:00:30Z", has_password: true, tags: ["a", "b"] };
        await server.create("edited", {
            title: "Old",
            tags: kept.tags,
            expiry_date: kept.expires_at,
            password: "secret",
            max_clicks: 3,
        });
        await signedIn(async (page) => {
            const dialog = await openEditor(page, "edited");
            assert.equal(await field(dialog, "Expires").inputValue(), "2099-01-01T05:30");
            await fill(dialog, { Destination: "ftp://example.org", Title: "New", "Click limit": "" });
            await button(dialog, "Save").click();
            assert.match(await errorOf(field(dialog, "Destination")), /must start with http/);
            await fill(dialog, { Destination: "example.org/new" });
            await page.keyboard.press("Enter");
            await rowOf(page, "edited").getByRole("heading", { name: "New" }).waitFor();
            await expectFocusOn(button(rowOf(page, "edited"), "Edit"));
            await server.expectLink("edited", {
                ...kept,
                long_url: "https://example.org/new",
                max_clicks: null,
            });

            await openEditor(page, "edited");
            await field(dialog, "Remove the password").check();
            await button(dialog, "Save").click();
            await dialog.waitFor({ state: "hidden" });
            await server.expectLink("edited", { ...kept, has_password: false });
        });
    });

    it("does not overwrite a change that the user has not seen", async () => {
        await server.create("contested");
        await signedIn(async (page) => {
            const dialog = await openEditor(page, "contested");
            await server.call("PATCH", "urls/contested", { title: "Theirs", tags: ["theirs"] });
            await fill(dialog, { Title: "Mine" });
            await button(dialog, "Save").click();
            assert.equal(await errorOf(field(dialog, "Title")), "Meanwhile set to: Theirs");
            assert.equal(await field(dialog, "Tags").inputValue(), "theirs");
            await server.expectLink("contested", { title: "Theirs" });

            await button(dialog, "Save").click();
            await dialog.waitFor({ state: "hidden" });
            await server.expectLink("contested", { title: "Mine", tags: ["theirs"] });
        });
    });

    it("revokes, and undoes that", async () => {
        await server.create("regretted");
        await signedIn(async (page) => {
            const row = rowOf(page, "regretted");
            await button(row, "Revoke").click();
            await expectFocusOn(button(row, "Restore"));
            await page
                .getByRole("status")
                .getByText(/^Revoked .*\/regretted\.$/)
                .waitFor();
            assert.equal(await server.statusOfVisit("regretted"), 410);

            await button(page, "Undo").click();
            await expectFocusOn(button(row, "Revoke"));
            assert.equal(await server.statusOfVisit("regretted"), 302);
        });
    });

    it("takes a double click on Revoke for one", async () => {
        await server.create("hasty");
        await signedIn(async (page) => {
            await button(rowOf(page, "hasty"), "Revoke").click();
            await button(rowOf(page, "hasty"), "Restore").waitFor();
            await page.mouse.down({ clickCount: 2 });
            await page.mouse.up({ clickCount: 2 });

            await field(page, "Search").fill("hasty");
            await eventually(() => listedCodes(page), ["hasty"]);
            await server.expectLink("hasty", { status: "revoked" });
        });
    });

    it("changes the link on the row's own domain", async () => {
        await server.create("twin");
        await server.create("twin", { domain: "other.test" });
        await signedIn(async (page) => {
            await button(rowOf(page, "twin").filter({ hasText: "other.test" }), "Revoke").click();
            await button(page, "Undo").waitFor();
            await server.expectLink("twin?domain=other.test", { status: "revoked" });
            await server.expectLink("twin", { status: "active" });
        });
    });

    it("offers each role only what it may do", async () => {
        const member = await server.addAccount("member", "member");
        const viewer = await server.addAccount("viewer", "viewer");
        for (const code of ["members", "withdrawn", "taken-down"]) await server.create(code, {}, member.key);
        await server.call("DELETE", "urls/withdrawn", undefined, member.key);
        await server.call("DELETE", "urls/taken-down");
        await server.create("admins", { long_url: "https://example.org/hush", password: "secret" });
        /**
         * @param {Page} page
         * @param {string} code
         */
        const offers = (page, code) => rowOf(page, code).getByRole("button").allInnerTexts();

        await signedIn(async (page) => {
            await eventually(() => offers(page, "members"), ["Copy", "QR code", "Edit", "Revoke"]);
            await eventually(() => offers(page, "taken-down"), ["Copy", "QR code", "Edit"]);
            assert.deepEqual(await offers(page, "withdrawn"), ["Copy", "QR code", "Edit", "Restore"]);
            assert.deepEqual(await offers(page, "admins"), ["Copy", "QR code"]);
            await rowOf(page, "admins").getByText("Shown only to its owner and admins").waitFor();
            assert.doesNotMatch(await page.content(), /hush/);
            await field(page, "Owner").selectOption("Mine");
            await eventually(() => listedCodes(page), ["taken-down", "withdrawn", "members"]);
        }, member.key);
        await signedIn(async (page) => {
            await eventually(() => offers(page, "members"), ["Copy", "QR code"]);
            assert.ok(await button(page, "Shorten").isHidden());
        }, viewer.key);
    });

    it("keeps markup in names, titles, tags, destinations and errors as text", async () => {
        const { key } = await server.addAccount(markup, "member");
        const link = await server.create(
            "marked",
            { long_url: `https://example.org/${markup}`, title: markup, tags: [markup] },
            key,
        );
        await signedIn(async (page) => {
            const row = rowOf(page, "marked");
            assert.equal(await row.getByRole("heading").innerText(), markup);
            await row.getByText(link.long_url, { exact: true }).waitFor();
            await page.getByRole("banner").getByText(markup).waitFor();
            await button(row, markup).click();
            await eventually(() => listedCodes(page), ["marked"]);

            const dialog = await openEditor(page, "marked");
            assert.equal(await field(dialog, "Title").inputValue(), markup);
            await server.call("PATCH", "urls/marked", { title: `${markup}!` });
            await fill(dialog, { Title: "Mine" });
            await button(dialog, "Save").click();
            assert.equal(await errorOf(field(dialog, "Title")), `Meanwhile set to: ${markup}!`);
            assert.equal(await page.locator("b, img[src=x]").count(), 0);
        }, key);
    });

    it("fits a small phone, however long the texts are", async () => {
        const { key } = await server.addAccount("n".repeat(100), "admin");
        const code = "c".repeat(64);
        await server.create(code, {
            long_url: `https://example.org/${"d".repeat(2000)}`,
            title: "t".repeat(500),
            tags: ["g".repeat(100)],
        });
        const useIt = async (/** @type {Page} */ page) => {
            await page.locator("summary", { hasText: "Options" }).tap();
            await button(rowOf(page, code), "Revoke").tap();
            await button(page, "Undo").waitFor();
            await expectToFitPhone(page);
            const dialog = await openEditor(page, code);
            assert.equal(await dialog.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
        };
        await signedIn(useIt, key, phone);
    });
});

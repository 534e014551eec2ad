import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { it } from "node:test";
import { launch, watched } from "./support/browser.mjs";
import { programs, root, scratchFolder } from "./support/places.mjs";
import { Waypost } from "./support/waypost.mjs";
import { button, rowOf, signIn } from "./support/web-page.mjs";

const folder = scratchFolder();

/** @param {string[]} words */
function cluster(...words) {
    return execFileSync(`${root}/scripts/cluster`, [...words, "--dir", folder], { encoding: "utf8" });
}

it("the web page says plainly when a node has not confirmed a revoke", async (test) => {
    const browser = await launch();
    test.after(() => browser.close());
    const status = cluster("up", "--programs", programs);
    /** @param {RegExp} pattern */
    const read = (pattern) => status.match(pattern)?.[1] ?? assert.fail(`No ${pattern} in:\n${status}`);
    try {
        const server = new Waypost(`http://${read(/^node-1 +(\S+)/m)}`, read(/^Admin key +(\S+)/m));
        const otherNode = Number(read(/^node-2 .*process (\d+)/m));
        await server.create("doubtful");

        await watched(browser, [server.url], {}, async (page) => {
            await signIn(page, server.url, server.adminKey);
            process.kill(otherNode, "SIGKILL"); // so it does not sign off
            await button(rowOf(page, "doubtful"), "Revoke").click();
            const said = page.getByRole("status").getByText(/^Revoked /);
            assert.match(
                await said.innerText(),
                /not confirmed by node-2\. .*may still get the link as it was/,
            );
            assert.equal(await server.statusOfVisit("doubtful"), 410);
        });
    } finally {
        cluster("down");
    }
});

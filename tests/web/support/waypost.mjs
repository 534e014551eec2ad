import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { programs, scratchFolder } from "./places.mjs";

/** A running server, as a test prepares and checks it through the API. */
export class Waypost {
    /**
     * @param {string} url
     * @param {string} adminKey
     * @param {() => Promise<unknown>} stop
     */
    constructor(url, adminKey, stop = async () => {}) {
        this.url = url;
        this.adminKey = adminKey;
        this.stop = stop;
    }

    /**
     * Starts waypostd on a free port, with a new database.
     * @param {string[]} settings
     */
    static async start(settings = []) {
        const adminKey = "wp_the-admin-key-of-the-browser-tests";
        const all = ["listen=127.0.0.1:0", "limits.create=off", "node.drain_time=0s", ...settings];
        const command = [
            join(programs, "waypostd"),
            "--data-dir",
            scratchFolder(),
            ...all.flatMap((it) => ["--set", it]),
        ];
        // setpriv makes it end with this program, however that ends.
        const daemon = spawn("setpriv", ["--pdeathsig", "KILL", ...command], {
            env: { PATH: process.env.PATH, WAYPOST_ADMIN_KEY: adminKey },
        });
        const ended = once(daemon, "close");

        let output = "";
        const address = await new Promise((resolve, reject) => {
            for (const input of [daemon.stdout, daemon.stderr])
                createInterface({ input }).on("line", (line) => {
                    output += `${line}\n`;
                    if (line.includes('"server.ready"')) resolve(JSON.parse(line).listen);
                });
            ended.then(() => reject(new Error(`waypostd did not start:\n${output}`)), reject);
        });
        return new Waypost(`http://${address}`, adminKey, () => {
            daemon.kill();
            return ended;
        });
    }

    /**
     * Fails unless the call succeeds.
     * @param {string} method
     * @param {string} path
     * @param {object} [body]
     * @returns {Promise<any>}
     */
    async call(method, path, body, key = this.adminKey) {
        const response = await fetch(`${this.url}/api/v1/${path}`, {
            method,
            headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json" },
            body: JSON.stringify(body),
        });
        const answer = await response.text();
        assert.ok(response.ok, `${method} ${path}: ${answer}`);
        return JSON.parse(answer);
    }

    /**
     * @param {string} alias
     * @param {object} fields
     */
    create(alias, fields = {}, key = this.adminKey) {
        return this.call(
            "POST",
            "urls",
            { long_url: `https://example.org/${alias}`, custom_alias: alias, ...fields },
            key,
        );
    }

    /**
     * Checks those fields of a link that `expected` has.
     * @param {string} name
     * @param {object} expected
     */
    async expectLink(name, expected) {
        const link = await this.call("GET", `urls/${name}`);
        assert.deepEqual(link, { ...link, ...expected });
    }

    /**
     * @param {string} name
     * @param {string} role
     * @returns {Promise<{account: number, id: number, key: string}>}
     */
    async addAccount(name, role) {
        const { id } = await this.call("POST", "accounts", { name, role });
        return { account: id, ...(await this.call("POST", `accounts/${id}/keys`, {})) };
    }

    /** @param {string} code */
    async statusOfVisit(code) {
        return (await fetch(`${this.url}/${code}`, { method: "HEAD", redirect: "manual" })).status;
    }
}

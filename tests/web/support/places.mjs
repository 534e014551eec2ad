import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const programs = process.env.WAYPOST_PROGRAMS ?? join(root, "build/bin");

/** A new folder, which goes when the test program ends. */
export function scratchFolder() {
    const folder = mkdtempSync(join(tmpdir(), "waypost-web-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
    return folder;
}

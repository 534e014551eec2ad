import { once } from "node:events";
import { createServer } from "node:http";

/**
 * A web server of the test's own, on loopback.
 * @param {import("node:http").RequestListener} answer
 */
export async function serve(answer) {
    const server = createServer(answer).listen(0, "127.0.0.1").unref();
    await once(server, "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
    const stop = () => {
        server.close();
        server.closeAllConnections();
    };
    return { url: `http://127.0.0.1:${port}`, stop };
}

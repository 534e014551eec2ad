import { nameOf } from "./address.js";
import { find, findAs } from "./dom.js";

const dialog = findAs("#qr", HTMLDialogElement);
find(".close", dialog).onclick = () => dialog.close();

/**
 * @param {string} format
 * @param {Blob} image
 * @param {string} code
 */
function offerDownload(format, image, code) {
    const anchor = findAs(`[data-format=${format}]`, HTMLAnchorElement, dialog);
    URL.revokeObjectURL(anchor.href);
    anchor.href = URL.createObjectURL(image);
    anchor.download = `${code}.${format}`;
    return anchor.href;
}

/**
 * The images need the key, which an `img` can't send, so they are fetched first.
 * @param {import("./api.js").Link} link
 * @param {import("./api.js").Api} api
 */
export async function showQrCode(link, api) {
    const [svg, png] = await Promise.all([api.qrCode(link, "svg"), api.qrCode(link, "png")]);
    offerDownload("png", png, link.short_code);
    const image = findAs("img", HTMLImageElement, dialog);
    image.src = offerDownload("svg", svg, link.short_code);
    image.alt = `QR code of ${nameOf(link)}`;
    find(".short", dialog).textContent = nameOf(link);
    dialog.showModal();
}

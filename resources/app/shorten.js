import { nameOf, withDefaultScheme, withParameters } from "./address.js";
import { find, findAs } from "./dom.js";
import { Form } from "./form.js";
import { addLinkFields, bodyFrom } from "./link-fields.js";
import { reportFailure, speak } from "./notice.js";
import { presentLink } from "./share.js";

/** @typedef {import("./form.js").Texts} Texts */

/**
 * @param {Texts} texts
 * @returns {[string, string][]}
 */
function campaignIn(texts) {
    const names = Object.keys(texts).filter((name) => name.startsWith("utm_") && texts[name].trim());
    return names.map((name) => [name, texts[name].trim()]);
}

/** @param {Texts} texts */
function destinationIn(texts) {
    const url = withDefaultScheme(texts.long_url);
    return url && withParameters(url, campaignIn(texts));
}

/** The form that makes a link, and the link that it made last. */
export class Shortener {
    #api;
    #onMade;
    #form;
    #madeUrl = "";
    #section = find("#shorten");

    /**
     * @param {import("./api.js").Api} api
     * @param {() => void} onMade
     */
    constructor(api, onMade) {
        this.#api = api;
        this.#onMade = onMade;
        const element = findAs("form", HTMLFormElement, this.#section);
        addLinkFields(element);
        this.#form = new Form(element, (texts) => this.#shorten(texts));
        element.addEventListener("input", () => this.#summarise());
    }

    show() {
        this.#section.hidden = false;
        this.#form.control("long_url").focus();
        this.#offerDomains().catch(reportFailure);
    }

    /** @param {import("./api.js").Link} link that has been changed since it was made */
    refresh(link) {
        if (link.short_url === this.#madeUrl) presentLink(find("#made"), link, this.#api);
    }

    async #offerDomains() {
        const { items } = await this.#api.domains();
        const options = items.map(
            ({ host, is_default: isDefault }) =>
                new Option(host, isDefault ? "" : host, isDefault, isDefault),
        );
        this.#form.control("domain").replaceChildren(...options);
        find("#domain-field").hidden = items.length < 2;
    }

    /** Options that are folded away still apply, so each fold says how many it holds. */
    #summarise() {
        const { texts } = this.#form;
        for (const fold of this.#section.querySelectorAll("details")) {
            const set = Object.keys(texts).filter(
                (name) => texts[name] && fold.contains(this.#form.control(name)),
            );
            find(".count", fold).textContent = set.length > 0 ? `${set.length} set` : "";
        }
        const destination = destinationIn(texts);
        find("#campaign-result").hidden = !destination || campaignIn(texts).length === 0;
        find("#campaign-result code").textContent = destination;
    }

    /** @param {Texts} texts */
    async #shorten(texts) {
        const made = find("#made");
        made.hidden = true;
        const link = await this.#api.create({ ...bodyFrom(texts), long_url: destinationIn(texts) });

        this.#form.reset();
        this.#summarise();
        for (const fold of this.#section.querySelectorAll("details")) fold.open = false;
        this.#madeUrl = link.short_url;
        this.refresh(link);
        made.hidden = false;
        find(".copy", made).focus();
        speak(`Made ${nameOf(link)}`);
        this.#onMade();
    }
}

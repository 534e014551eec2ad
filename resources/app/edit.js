import { nameOf } from "./address.js";
import { Problem } from "./api.js";
import { find, findAs } from "./dom.js";
import { Form } from "./form.js";
import { addLinkFields, bodyFrom, textsOf } from "./link-fields.js";

/** @typedef {import("./api.js").Link} Link */
/** @typedef {import("./api.js").ChangedLink} ChangedLink */
/** @typedef {import("./form.js").Texts} Texts */
/** @typedef {{link: Link, onSaved: (link: ChangedLink) => void}} Job */

/**
 * @param {Texts} texts
 * @param {Link} link
 * @returns {Texts}
 */
function changesIn(texts, link) {
    const before = textsOf(link);
    return Object.fromEntries(Object.entries(texts).filter(([name, text]) => text !== (before[name] ?? "")));
}

/** The dialog that edits a link. It sends only what was changed, and never overwrites unseen changes. */
export class Editor {
    #api;
    #form;
    #dialog = findAs("#edit", HTMLDialogElement);
    /** @type {Job | null} */
    #job = null;

    /** @param {import("./api.js").Api} api */
    constructor(api) {
        this.#api = api;
        const element = findAs("form", HTMLFormElement, this.#dialog);
        addLinkFields(element);
        this.#form = new Form(element, async (texts) => {
            if (this.#job) await this.#save(this.#job, changesIn(texts, this.#job.link));
        });
        this.#form.control("password").closest(".field")?.append(find("#drop-password"));
        this.#form.control("drop_password").onchange = () => this.#lockPasswordIfDropped();
        find(".close", element).onclick = () => this.#dialog.close();
        // With the dialog gone, a failure of the save would have nowhere to show.
        for (const type of ["click", "cancel"])
            this.#dialog.addEventListener(
                type,
                (event) => {
                    if (!element.ariaBusy) return;
                    event.preventDefault();
                    event.stopPropagation();
                },
                { capture: true },
            );
    }

    /**
     * @param {Link} link
     * @param {Job["onSaved"]} onSaved
     */
    open(link, onSaved) {
        this.#job = { link, onSaved };
        this.#form.reset();
        this.#present(link);
        this.#dialog.showModal();
    }

    /**
     * @param {Link} link
     * @param {Texts} changes
     */
    #present(link, changes = {}) {
        find(".short", this.#dialog).textContent = nameOf(link);
        find("#drop-password").hidden = !link.has_password;
        this.#form.control("password").setAttribute("placeholder", link.has_password ? "Unchanged" : "");
        this.#form.fill({ ...textsOf(link), ...changes });
        this.#lockPasswordIfDropped();
    }

    #lockPasswordIfDropped() {
        this.#form.control("password").disabled = this.#form.texts.drop_password !== "";
    }

    /**
     * @param {Job} job
     * @param {Texts} changes
     */
    async #save(job, changes) {
        if (Object.keys(changes).length === 0) {
            this.#dialog.close();
            return;
        }
        try {
            const saved = await this.#api.edit(
                job.link,
                bodyFrom(changes.drop_password ? { ...changes, password: "" } : changes),
            );
            this.#dialog.close();
            job.onSaved(saved);
        } catch (thrown) {
            if (Problem.from(thrown).status !== 412) throw thrown;
            await this.#catchUp(job, changes);
        }
    }

    /**
     * Puts the user's changes on top of someone else's, and points out the fields that both changed.
     * @param {Job} job
     * @param {Texts} mine
     */
    async #catchUp(job, mine) {
        const latest = await this.#api.reread(job.link);
        const theirs = changesIn(textsOf(latest), job.link);
        job.link = latest;
        this.#present(latest, mine);
        const what = latest.status === "revoked" ? "changed meanwhile, and is revoked" : "changed meanwhile";
        this.#form.show(
            new Problem(
                `Not saved: this link was ${what}. The form now has those changes and yours. Check it, and save again.`,
            ),
        );
        for (const [field, text] of Object.entries(theirs))
            if (field in mine && mine[field] !== text)
                this.#form.show(
                    new Problem(text ? `Meanwhile set to: ${text}` : "Meanwhile cleared.", { field }),
                );
    }
}

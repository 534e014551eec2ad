import { Problem } from "./api.js";
import { find, make } from "./dom.js";

/** @typedef {Record<string, string>} Texts what a form's fields hold, by name; a ticked box holds "on" */

let lastId = 0;

/**
 * Has a screen reader read a field's hint and error with it.
 * @param {Element} field
 */
function describe(field) {
    const notes = [...field.querySelectorAll(".hint, .error")];
    const ids = notes.map((note) => (note.id ||= `note-${++lastId}`));
    find("input, select", field).setAttribute("aria-describedby", ids.join(" "));
}

/** A form that is sent once at a time, and shows each error beside its field. */
export class Form {
    #element;

    /**
     * @param {HTMLFormElement} element
     * @param {(texts: Texts) => Promise<void>} send may throw a Problem
     */
    constructor(element, send) {
        this.#element = element;
        element.querySelectorAll(".field").forEach(describe);
        element.addEventListener("input", ({ target }) => {
            if (target instanceof Element) this.#clearError(target);
        });
        element.addEventListener("submit", (event) => {
            event.preventDefault();
            if (!element.ariaBusy) void this.#submit(send);
        });
    }

    /** @returns {Texts} */
    get texts() {
        const sent = new FormData(this.#element);
        return Object.fromEntries(this.#controls.map(({ name }) => [name, String(sent.get(name) ?? "")]));
    }

    /** @param {Texts} texts */
    fill(texts) {
        for (const [name, text] of Object.entries(texts)) {
            const control = this.control(name);
            if (control instanceof HTMLInputElement && control.type === "checkbox")
                control.checked = text !== "";
            else control.value = text;
        }
    }

    /** @param {string} name */
    control(name) {
        const found = this.#controls.find((control) => control.name === name);
        if (!found) throw new TypeError(`The form has no field named ${name}`);
        return found;
    }

    reset() {
        this.#element.reset();
        this.#clearErrors();
    }

    /** @param {Problem} problem */
    show({ message, field: name }) {
        const control = this.#controls.find((it) => it.name === name);
        const field = control?.closest(".field:not([hidden])");
        if (!control || !field) {
            find(".of-form", this.#element).textContent = message;
            return;
        }
        field.append(make("p", { className: "error", role: "alert", textContent: message }));
        describe(field);
        control.ariaInvalid = "true";
        control.closest("details")?.setAttribute("open", "");
        control.focus();
    }

    get #controls() {
        return [...this.#element.elements].filter(
            (it) => it instanceof HTMLInputElement || it instanceof HTMLSelectElement,
        );
    }

    /** @param {(texts: Texts) => Promise<void>} send */
    async #submit(send) {
        this.#clearErrors();
        this.#element.ariaBusy = "true";
        try {
            // A half-typed date or number reads as empty, and must not pass for "none".
            const invalid = this.#controls.find((control) => !control.checkValidity());
            if (invalid) throw new Problem(invalid.validationMessage, { field: invalid.name });
            await send(this.texts);
        } catch (thrown) {
            this.show(Problem.from(thrown));
        } finally {
            this.#element.ariaBusy = null;
        }
    }

    #clearErrors() {
        find(".of-form", this.#element).textContent = "";
        for (const control of this.#controls) this.#clearError(control);
    }

    /** @param {Element} control */
    #clearError(control) {
        const field = control.closest(".field");
        if (!field || !control.ariaInvalid) return;
        control.ariaInvalid = null;
        field.querySelector(".error")?.remove();
        describe(field);
    }
}

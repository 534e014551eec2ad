// Finding and making elements. Users' text only ever goes into `textContent`.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function findAs(selector, type, within = document) {
    const found = within.querySelector(selector);
    if (!(found instanceof type)) throw new TypeError(`The page has no ${type.name} at ${selector}`);
    return found;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function find(selector, within = document) {
    return findAs(selector, HTMLElement, within);
}

/** @param {string} selector of a template with one element in it */
export function fromTemplate(selector) {
    return find("*", document.importNode(findAs(selector, HTMLTemplateElement).content, true));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function make(tag, properties) {
    return Object.assign(document.createElement(tag), properties);
}

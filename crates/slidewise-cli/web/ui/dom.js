// Makes elements. Text is always set as text, never parsed as markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * `on…` keys are listeners, and `--…` keys are CSS variables.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
    else if (value === undefined || (value === false && !name.startsWith("aria-")))
      element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = set(document.createElement(tag), attributes);
  element.append(...present(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...present(children));
  return element;
}

/** Replaces the children, and keeps the keyboard's place among their controls.
 * @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll("button, input, select")]);
  const focused = controls().indexOf(/** @type {HTMLElement} */ (document.activeElement));
  parent.replaceChildren(...present(children));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Scrolls a list to an item without moving the page. @param {HTMLElement} list @param {Element | null} item */
export function reveal(list, item) {
  if (!item) return;
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
}

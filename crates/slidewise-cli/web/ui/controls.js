// Buttons and fields.

/** @import {Child} from "./dom.js" */
/** @import {IconName} from "./icons.js" */
import { h, set } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {[value: string, label: string, picture?: Node][]} Options */

/**
 * @param {string} label
 * @param {() => unknown} action
 * @param {{icon?: IconName, class?: string, key?: string}} [look] the class `bare` hides the label from sight
 */
export function button(label, action, look = {}) {
  const title = look.key ? `${label} (${look.key})` : look.icon && label;
  const onclick = (/** @type {Event} */ event) =>
    /** @type {Element} */ (event.currentTarget).getAttribute("aria-disabled") === "true" || action();
  return h(
    "button",
    { type: "button", class: look.class, title, "aria-keyshortcuts": look.key, onclick },
    look.icon && icon(look.icon),
    h("span", {}, label),
  );
}

/** Unlike `disabled`, this does not throw the keyboard off the button.
 * @param {HTMLElement} control @param {boolean} isEnabled */
export const enable = (control, isEnabled) => set(control, { "aria-disabled": !isEnabled });

/** One of a few, all in sight.
 * @param {string} label @param {Options} options @param {string} chosen
 * @param {(value: string) => unknown} onChange @param {string} [look] */
export function choice(label, options, chosen, onChange, look = "segments") {
  const group = h("div", { class: look, role: "group", "aria-label": label });
  for (const [value, text, picture] of options) {
    const onclick = () => {
      choose(group, value);
      return onChange(value);
    };
    group.append(h("button", { type: "button", value, onclick }, picture, h("span", {}, text)));
  }
  choose(group, chosen);
  return group;
}

/** Marks an option of a `choice`. @param {HTMLElement} group @param {string} value */
export function choose(group, value) {
  for (const option of group.querySelectorAll("button"))
    set(option, { "aria-pressed": option.value === value });
}

/** @param {string} label @param {Child} control */
export const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @param {string} label @param {Options} options @param {string} chosen @param {(value: string) => unknown} onChange */
export function menu(label, options, chosen, onChange) {
  const items = options.map(([value, text]) => h("option", { value, selected: value === chosen }, text));
  const select = h("select", { "aria-label": label }, ...items);
  return field(label, set(select, { onchange: () => onChange(select.value) }));
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => unknown} onChange */
export function checkbox(label, checked, onChange) {
  const box = h("input", { type: "checkbox", checked });
  return h("label", { class: "check" }, set(box, { onchange: () => onChange(box.checked) }), label);
}

/**
 * A whole number, typed or stepped. What is no number puts the last one back. It is no `number` field, which
 * some browsers turn with the scroll wheel.
 * @param {string} label @param {number} value @param {number[]} range @param {(value: number) => unknown} onChange
 */
function counter(label, value, [min, max], onChange) {
  const input = h("input", { type: "text", inputmode: "numeric", value, "aria-label": label });
  let last = value;
  const take = (/** @type {number} */ wanted) => {
    const next = Number.isNaN(wanted) ? last : Math.min(max, Math.max(min, wanted));
    input.value = `${next}`;
    if (next === last) return;
    last = next;
    return onChange(next);
  };
  /** @param {string} name @param {IconName} sign @param {number} by */
  const stepper = (name, sign, by) =>
    set(
      button(`${name} ${label.toLowerCase()}`, () => take(last + by), { icon: sign, class: "bare" }),
      { tabindex: -1 },
    );
  set(input, { onchange: () => take(Number.parseInt(input.value, 10)) });
  const control = h(
    "div",
    { class: "counter" },
    stepper("Fewer", "minus", -1),
    input,
    stepper("More", "plus", 1),
  );
  const show = (/** @type {number} */ other) => {
    if (other !== last) input.value = `${other}`;
    last = other;
  };
  const element = h("div", { class: "field" }, h("span", { "aria-hidden": true }, label), control);
  return { element, show, read: () => void take(Number.parseInt(input.value, 10)) };
}

/** @typedef {{rows: number, columns: number}} Size */

/** Fields for rows and columns. They outlive a change, so that a tap that takes the focus from them is not lost.
 * @param {Size} first @param {number[]} range @param {(size: Size) => unknown} onChange */
export function sizeFields(first, range, onChange) {
  const size = { rows: first.rows, columns: first.columns };
  /** @param {string} label @param {keyof Size} side */
  const one = (label, side) =>
    counter(label, size[side], range, (value) => onChange({ ...Object.assign(size, { [side]: value }) }));
  const [rows, columns] = [one("Rows", "rows"), one("Columns", "columns")];
  return {
    element: row(rows.element, columns.element),
    /** @param {Size} other */
    show(other) {
      Object.assign(size, { rows: other.rows, columns: other.columns });
      rows.show(size.rows);
      columns.show(size.columns);
    },
    /** Takes what has been typed. On a touch screen, a tap on a button need not end the typing. */
    read: () => [rows, columns].forEach((each) => void each.read()),
  };
}

/** A number under its name, for a `dl`. @param {string} name */
export function figure(name) {
  const number = h("dd");
  return { number, element: h("div", {}, h("dt", {}, name), number) };
}

/** A button that asks for a file.
 * @param {string} label @param {string | undefined} accept @param {(file: File) => unknown} onFile
 * @param {{icon?: IconName, class?: string}} [look] */
export function filePicker(label, accept, onFile, look) {
  const input = h("input", { type: "file", accept, hidden: true });
  const onchange = () => {
    const file = input.files?.[0];
    input.value = "";
    return file && onFile(file);
  };
  return h(
    "span",
    { class: "picker" },
    button(label, () => input.click(), look),
    set(input, { onchange }),
  );
}

/** @param {Child[]} children */
export const row = (...children) => h("div", { class: "row" }, ...children);

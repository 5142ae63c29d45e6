// How gems look. Each colour has a shape of its own too, for those who cannot tell the colours apart.

/** @import {Scene} from "../engine/types.js" */
/** @import {Piece} from "./sprites.js" */
import { svg } from "../ui/dom.js";

/** Outlines around the origin, with the signs that customarily name each colour. */
const CUTS = [
  { signs: "r🟥🔴❤", name: "red", d: "M-22-38h44l16 16v44l-16 16h-44l-16-16v-44z" },
  { signs: "b🟦🔵💙", name: "blue", d: "M-24-34h48l19 24L0 40l-43-50z" },
  { signs: "g🟩🟢💚", name: "green", d: "M0-42l37 21v42L0 42l-37-21v-42z" },
  { signs: "y🟨🟡💛", name: "yellow", d: "M0-44L42 0 0 44-42 0z" },
  { signs: "p🟪🟣💜", name: "purple", d: "M0-40l43 74h-86z" },
  { signs: "o🟧🟠🧡", name: "orange", d: "M0-39a39 39 0 1 0 .1 0z" },
  { signs: "c", name: "cyan", d: "M0-44l14 27 30 5-22 22 5 30L0 26l-27 14 5-30-22-22 30-5z" },
  { signs: "m", name: "pink", d: "M0 40C-62-4-36-56 0-24 36-56 62-4 0 40z" },
  { signs: "sw", name: "white", d: "M0-41l42 31-16 48h-52l-16-48z" },
];
const BOMB = "✸";
const STONE = { name: "stone", d: "M-34-40h62l13 14v56l-10 11h-62l-10-14v-56z" };
const WILDCARD = { name: "wildcard", d: "M-38-38h76v76h-76z" };

/** The cut that a label asks for: by its digit, its letter in either case, or its emoji. @param {string} label */
function wishOf(label) {
  if (/^[1-9]$/.test(label)) return Number(label) - 1;
  return CUTS.findIndex(({ signs }) => [...signs].includes(label.toLowerCase()));
}

/** Gives each label a cut. That depends only on the labels that the puzzle began with. */
export class Palette {
  /** @type {Map<string, number>} */
  #numbers = new Map();
  #hasBombs;

  /** @param {Scene} scene */
  constructor({ kind, cells, colours = cells, blank, wildcards, puzzle }) {
    this.wildcards = wildcards;
    this.#hasBombs = puzzle.rules === "quest";
    const isColour = (/** @type {string} */ label) =>
      label !== blank && label !== "#" && !this.isWildcard(label) && !this.#isBomb(label);
    const labels = kind === "gems" ? [...new Set(colours)].filter(isColour).sort() : [];
    const isFree = (/** @type {number} */ number) =>
      number >= 0 && ![...this.#numbers.values()].includes(number);
    for (const label of labels) if (isFree(wishOf(label))) this.#numbers.set(label, wishOf(label));
    for (const label of labels)
      for (let number = 0; !this.#numbers.has(label); number += 1)
        if (isFree(number)) this.#numbers.set(label, number);
  }

  /** @param {string} label */
  isWildcard(label) {
    return this.wildcards && /^[2-9]$/.test(label);
  }

  /** @param {string} label */
  #isBomb(label) {
    return this.#hasBombs && label === "*";
  }

  /** @param {string} label */
  numberOf(label) {
    return this.#numbers.get(label) ?? Math.max(0, wishOf(label));
  }

  /** @param {string} label */
  #look(label) {
    if (label === "#") return { ...STONE, mark: "" };
    if (this.isWildcard(label)) return { ...WILDCARD, mark: label };
    const number = this.numberOf(this.#isBomb(label) ? "s" : label);
    return {
      ...CUTS[number % CUTS.length],
      mark: this.#isBomb(label) ? BOMB : number < CUTS.length ? "" : label,
    };
  }

  /** @param {string} label */
  name(label) {
    const { name, mark } = this.#look(label);
    if (this.isWildcard(label)) return `${name} ${label}`;
    return mark === BOMB ? "bomb" : mark || name;
  }

  /** @param {string} label */
  draw(label) {
    const { name, d, mark } = this.#look(label);
    return svg(
      "svg",
      { class: `gem ${name}`, viewBox: "-50 -50 100 100", "aria-hidden": true },
      svg("path", { class: "edge", d }),
      svg("path", { class: "face", d }),
      svg("path", { class: "shine", d }),
      mark && svg("text", {}, mark),
    );
  }
}

/** @param {Scene} scene @param {Palette} palette @returns {Piece[]} */
export function gemsOf({ cells, blank }, palette) {
  return cells.flatMap((label, at) => {
    const draw = () => palette.draw(label);
    const key = `${label} ${palette.name(label)}`;
    return label === blank ? [] : [{ key, label, cells: [at], draw }];
  });
}

// JSON in which the numbers of an `id` or a `meta` keep all their digits.

import { asNumber, parseDigits, stringifyDigits } from "./digits.js";

/** The one key of an object that stands for a number. */
const DIGITS = "\0digits";

/** @param {string} text */
const parseExactly = (text) =>
  parseDigits(
    text,
    (digits) => digits !== String(Number(digits)),
    (digits) => ({ [DIGITS]: digits }),
  );

/** Other numbers are there to be reckoned with. @param {any} plain @param {any} exact */
function restoreEchoes(plain, exact) {
  for (const [key, value] of Object.entries(plain)) {
    if (key === "id" || key === "meta") plain[key] = exact[key];
    else if (value && typeof value === "object") restoreEchoes(value, exact[key]);
  }
}

/** @param {string} text an object @returns {any} */
export function parse(text) {
  const plain = JSON.parse(text);
  if (/"(id|meta)":/.test(text)) restoreEchoes(plain, parseExactly(text));
  return plain;
}

/** @param {unknown} data */
export function stringify(data) {
  return stringifyDigits(data, (_, value) => (value?.[DIGITS] ? asNumber(value[DIGITS]) : value));
}

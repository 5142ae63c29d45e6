// JSON in which a whole number that no `number` holds is a `bigint`.

import { asNumber, parseDigits, stringifyDigits } from "../../slidewise-cli/web/engine/digits.js";

/** @param {string} digits */
const isLong = (digits) => /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits));

/** @param {string} text @returns {any} */
export const parse = (text) => (/\d{16}/.test(text) ? parseDigits(text, isLong, BigInt) : JSON.parse(text));

/** @param {string} key @param {any} value */
function replacer(key, value) {
  if (typeof value === "bigint") return asNumber(value);
  // JSON would write these as null, which is an empty cell or a default.
  if (Number.isNaN(value)) throw new TypeError(`the value at \`${key}\` is NaN`);
  if (key === "time_limit" && value === Number.POSITIVE_INFINITY) return Number.MAX_SAFE_INTEGER;
  return ArrayBuffer.isView(value) ? [.../** @type {Int32Array} */ (value)] : value;
}

/** @param {unknown} data */
export const stringify = (data) => stringifyDigits(data, replacer);

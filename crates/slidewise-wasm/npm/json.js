// JSON in which a whole number that no `number` holds is a `bigint`.

const MARK = "\0bigint:";
const WRITTEN_MARK = JSON.stringify(MARK).slice(1, -1);
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** @param {string} text @returns {any} */
export function parse(text) {
  if (!/\d{16}/.test(text)) return JSON.parse(text);
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${WRITTEN_MARK}${token}"` : token,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(MARK) ? BigInt(value.slice(MARK.length)) : value,
  );
}

/** @param {string} key @param {any} value */
function replacer(key, value) {
  if (typeof value === "bigint") return MARK + value;
  // JSON would write null, which is the default limit.
  if (key === "time_limit" && value === Number.POSITIVE_INFINITY) return Number.MAX_SAFE_INTEGER;
  return ArrayBuffer.isView(value) ? [.../** @type {Int32Array} */ (value)] : value;
}

/** @param {unknown} data */
export function stringify(data) {
  const unmark = (/** @type {string} */ token) =>
    token.startsWith(WRITTEN_MARK, 1) ? token.slice(1 + WRITTEN_MARK.length, -1) : token;
  return JSON.stringify(data, replacer).replace(STRING_OR_NUMBER, unmark);
}

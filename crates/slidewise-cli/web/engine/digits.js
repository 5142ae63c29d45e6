// JSON with numbers that no `number` holds. `JSON.rawJSON` would do, but Node 20 and browsers of 2024 lack it.

/** It stands before a number's digits in a string. No text can foresee it. */
const MARK = `#${crypto.getRandomValues(new Uint32Array(4)).join("-")}:`;
const MARKED = new RegExp(`"${MARK}([-+.\\deE]+)"`, "g");

/** @param {string} text @param {(digits: string) => boolean} isLong
 * @param {(digits: string) => unknown} revive gives the value of a long number @returns {any} */
export function parseDigits(text, isLong, revive) {
  let isInString = false;
  const marked = text.replace(/\\.|"|-?\d[-+.\deE]*/g, (token) => {
    if (token === '"') isInString = !isInString;
    else if (!isInString && isLong(token)) return `"${MARK}${token}"`;
    return token;
  });
  if (marked === text) return JSON.parse(text);
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith(MARK) ? revive(value.slice(MARK.length)) : value,
  );
}

/** What a replacer returns to have these digits written as a number. @param {string | bigint} digits */
export const asNumber = (digits) => MARK + digits;

/** @param {unknown} data @param {(key: string, value: any) => unknown} replacer */
export const stringifyDigits = (data, replacer) => JSON.stringify(data, replacer).replace(MARKED, "$1");

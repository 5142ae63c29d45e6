export const KLOTSKI = "BAAC/BAAC/DEEF/DGHF/I..J";
/** `UL` solves it. */
export const NEARLY = "1 2 3/4 0 6/7 5 8";

/** An even number of rows of tiles in falling order, but for one swap that makes them solvable. From 6 rows on,
 * no solution can be proved optimal. */
export const reversed = (side) =>
  Array.from({ length: side * side }, (_, at) => side * side - 1 - at)
    .join(" ")
    .replace(/2 1 0$/, "1 2 0");

/**
 * Gives each row of a square matrix its own column, at the least total cost (the Hungarian method, by
 * shortest augmenting paths).
 * @param {ArrayLike<number>[]} costs @returns {number[]} each row's column
 */
export function assign(costs) {
  const count = costs.length;
  const [rowPrice, columnPrice] = [new Float64Array(count), new Float64Array(count + 1)];
  // The extra column holds the row that is being placed.
  const holder = new Int32Array(count + 1).fill(-1);
  for (let newcomer = 0; newcomer < count; newcomer += 1) {
    const slack = new Float64Array(count).fill(Infinity);
    const [before, isReached] = [new Int32Array(count), new Uint8Array(count + 1)];
    let column = count;
    holder[column] = newcomer;
    while (holder[column] >= 0) {
      isReached[column] = 1;
      const row = holder[column];
      let next = -1;
      for (let other = 0; other < count; other += 1) {
        if (isReached[other]) continue;
        const reduced = costs[row][other] - rowPrice[row] - columnPrice[other];
        if (reduced < slack[other]) [slack[other], before[other]] = [reduced, column];
        if (next < 0 || slack[other] < slack[next]) next = other;
      }
      const step = slack[next];
      for (let other = 0; other <= count; other += 1) {
        if (isReached[other]) {
          rowPrice[holder[other]] += step;
          columnPrice[other] -= step;
        } else slack[other] -= step;
      }
      column = next;
    }
    for (; column !== count; column = before[column]) holder[column] = holder[before[column]];
  }
  return costs.map((_, row) => holder.indexOf(row));
}

/**
 * Sorts a stretch of a list. The built-in sort takes longer to start than a short stretch takes.
 * @param {Int32Array} list
 * @param {number} start
 * @param {number} end
 * @param {(a: number, b: number) => number} compare
 */
export function sortRange(list, start, end, compare) {
  if (end - start > 32) {
    list.subarray(start, end).sort(compare);
    return;
  }
  for (let i = start + 1; i < end; i++) {
    const item = list[i];
    let at = i;
    for (; at > start && compare(list[at - 1], item) > 0; at--) list[at] = list[at - 1];
    list[at] = item;
  }
}

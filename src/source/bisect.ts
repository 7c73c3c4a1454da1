/** Binary search: the index of the first item that is not early. All early items must come before the others. */
export function bisect<T>(items: ArrayLike<T>, isEarly: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isEarly(items[middle] as T)) low = middle + 1;
    else high = middle;
  }
  return low;
}

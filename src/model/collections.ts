/** Groups come in the order of their first items, and keep the order of the items. */
export function groupBy<Item, Key>(
  items: Iterable<Item>,
  keyOf: (item: Item) => Key,
): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function sumBy<Item>(items: Iterable<Item>, valueOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

/** The distinct values that are present, in code-unit order. */
export function distinct<T extends string>(values: Iterable<T | undefined>): T[] {
  return [...new Set(values)].filter((value) => value !== undefined).sort();
}

/** Each value once, in the order in which they first come. */
export function firstOccurrences<T>(values: Iterable<T | undefined>): T[] {
  return [...new Set(values)].filter((value) => value !== undefined);
}

/** The least and the greatest of any number of values, passing over NaN. Without a value, they are infinite. */
export function extentOf(values: Iterable<number>): [number, number] {
  let low = Infinity;
  let high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

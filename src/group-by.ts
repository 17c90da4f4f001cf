/** `Map.groupBy`, which Node 20 lacks, for items that can have any number of keys. */
export function groupBy<Item>(items: readonly Item[], keysOf: (item: Item, index: number) => string | string[]) {
  const groups = new Map<string, Item[]>();
  for (const [index, item] of items.entries()) {
    for (const key of [keysOf(item, index)].flat()) {
      if (!groups.get(key)?.push(item)) groups.set(key, [item]);
    }
  }
  return groups;
}

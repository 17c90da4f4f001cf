import pMap from 'p-map';

/** Works through items, `size` at a time. After a failure it starts no more, and waits for those under way. */
export async function inPool<Item>(
  size: number,
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const failures: unknown[] = [];
  const attempt = async (item: Item) => {
    if (failures.length === 0) await work(item).catch((error: unknown) => failures.push(error));
  };
  await pMap(items, attempt, { concurrency: size });
  if (failures.length > 0) throw failures[0];
}

/** Works through items, `size` at a time. After a failure it starts no more, and waits for those under way. */
export async function inPool<Item>(
  size: number,
  items: Iterable<Item>,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = [...items].reverse();
  const worker = async () => {
    for (let item; (item = waiting.pop()) !== undefined;) {
      await work(item).catch((error: unknown) => {
        waiting.length = 0;
        throw error;
      });
    }
  };
  const failed = (await Promise.allSettled(Array.from({ length: size }, worker))).find(
    ({ status }) => status === 'rejected',
  );
  if (failed?.status === 'rejected') throw failed.reason;
}

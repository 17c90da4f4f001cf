import { isCancellation, needsSignIn } from '../model/problem';

export interface Batch<Item, Result> {
  done: { item: Item; result: Result }[];
  /** `again` are the items to try again: that one, or all that a dead sign-in has stopped. */
  failures: { item: Item; error: unknown; again: Item[] }[];
}

/** Works through items in order. A failure hides none that are done, and only a "no" or a dead sign-in stops the rest. */
export async function each<Item, Result>(items: readonly Item[], work: (item: Item) => Promise<Result>) {
  const batch: Batch<Item, Result> = { done: [], failures: [] };
  for (const [index, item] of items.entries()) {
    try {
      batch.done.push({ item, result: await work(item) });
    } catch (error) {
      batch.failures.push({ item, error, again: needsSignIn(error) ? items.slice(index) : [item] });
      if (needsSignIn(error) || isCancellation(error)) break;
    }
  }
  return batch;
}

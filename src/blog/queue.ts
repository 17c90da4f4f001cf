/** Runs jobs one at a time for each key, in the order they came. */
export class Queue {
  readonly #tails = new Map<string, Promise<unknown>>();

  run<Result>(job: () => Promise<Result>, key = ''): Promise<Result> {
    const result = (this.#tails.get(key) ?? Promise.resolve()).then(job);
    const tail = result
      .catch(() => undefined)
      .then(() => {
        if (this.#tails.get(key) === tail) this.#tails.delete(key);
      });
    this.#tails.set(key, tail);
    return result;
  }
}

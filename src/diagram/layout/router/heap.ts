/** A binary heap of numbers, least priority first. A search pushes millions, so it holds no objects. */
export class Heap {
  readonly #items: number[] = [];
  readonly #priorities: number[] = [];
  #size = 0;

  get least(): number {
    return this.#size > 0 ? (this.#priorities[0] ?? Infinity) : Infinity;
  }

  push(item: number, priority: number): void {
    let hole = this.#size++;
    for (let parent; hole > 0 && (this.#priorities[(parent = (hole - 1) >> 1)] ?? 0) > priority; hole = parent) {
      this.#move(parent, hole);
    }
    this.#items[hole] = item;
    this.#priorities[hole] = priority;
  }

  pop(): number {
    const priorities = this.#priorities;
    const top = this.#items[0] ?? -1;
    const last = --this.#size;
    const priority = priorities[last] ?? 0;
    let hole = 0;
    for (let child = 1; child < last; child = 2 * hole + 1) {
      if (child + 1 < last && (priorities[child + 1] ?? 0) < (priorities[child] ?? 0)) child++;
      if ((priorities[child] ?? 0) >= priority) break;
      this.#move(child, hole);
      hole = child;
    }
    this.#move(last, hole);
    return top;
  }

  #move(from: number, to: number): void {
    this.#items[to] = this.#items[from] ?? 0;
    this.#priorities[to] = this.#priorities[from] ?? 0;
  }
}

/** Lets a few tasks run at once. The others wait in order, those of the background behind the rest. */
export class Turns {
  readonly #urgent: (() => void)[] = [];
  readonly #background: (() => void)[] = [];
  #free: number;

  constructor(concurrency: number) {
    this.#free = concurrency;
  }

  async take<T>(background: boolean, task: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => (background ? this.#background : this.#urgent).push(start));
    try {
      return await task();
    } finally {
      const next = this.#urgent.shift() ?? this.#background.shift();
      if (next) next();
      else this.#free++;
    }
  }
}

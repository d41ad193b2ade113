const FRESH_FOR = 2000;
/** A slow reading is kept for this many times what it took, so that open pages never keep the monitor busy. */
const REST = 20;

/** An answer for which topics are read whole. Requests that come close together share one reading. */
export class CachedRead<Answer> {
  readonly #read: () => Promise<Answer>;
  #latest: { answer: Promise<Answer>; staleAt: number } | undefined;

  constructor(read: () => Promise<Answer>) {
    this.#read = read;
  }

  get(): Promise<Answer> {
    // Not the wall clock, which may step back.
    const began = performance.now();
    if (this.#latest && began < this.#latest.staleAt) return this.#latest.answer;
    const reading = { answer: this.#read(), staleAt: Number.POSITIVE_INFINITY };
    reading.answer.then(
      () => {
        reading.staleAt = began + Math.max(FRESH_FOR, REST * (performance.now() - began));
      },
      () => {
        reading.staleAt = 0;
      },
    );
    this.#latest = reading;
    return reading.answer;
  }

  /** After a change, which the next answer must show. */
  forget(): void {
    this.#latest = undefined;
  }
}

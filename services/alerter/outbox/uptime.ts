/** Ticks come several times a second. A longer gap is a sleep, or a clock that jumped. */
const LONGEST_GAP = 1000;

/** How long a task has been running, in milliseconds, without the time that its machine slept. */
export class Uptime {
  #total = 0;
  #latest: number | undefined;

  at(now: number): number {
    this.#total += Math.min(Math.max(now - (this.#latest ?? now), 0), LONGEST_GAP);
    this.#latest = now;
    return this.#total;
  }
}

/** With this many inputs in one batch, more are likely to be waiting. */
const BUSY_BATCH = 32;

/**
 * Tells whether a change may be published at once. Waiting only pays where further changes are about to come: for
 * a story that was just revised, and while the stage has a backlog. A start counts as both.
 */
export class Pace {
  readonly #debounce: number;
  /** The stories revised within the debounce, oldest first. */
  readonly #revisedAt = new Map<string, number>();
  #busyAt: number;

  constructor(debounce: number, now: number) {
    this.#debounce = debounce;
    this.#busyAt = now;
  }

  noteBatch(size: number, now: number): void {
    if (size >= BUSY_BATCH) this.#busyAt = now;
  }

  noteRevision(storyId: string, now: number): void {
    this.#revisedAt.delete(storyId);
    this.#revisedAt.set(storyId, now);
    for (const [id, time] of this.#revisedAt) {
      if (now - time < this.#debounce) break;
      this.#revisedAt.delete(id);
    }
  }

  isCalm(storyId: string, now: number): boolean {
    return now - Math.max(this.#busyAt, this.#revisedAt.get(storyId) ?? this.#busyAt) >= this.#debounce;
  }
}

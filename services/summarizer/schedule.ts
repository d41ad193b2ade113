import type { State, Table } from '../../libs/stream/state/index.ts';

/** The stories that have changes to publish, each with the wall-clock time by which it must. */
export class Agenda {
  readonly #stored: Table<number>;
  readonly #due: Map<string, number>;

  constructor(state: State) {
    this.#stored = state.table('due');
    this.#due = new Map(this.#stored.entries());
  }

  get isEmpty(): boolean {
    return this.#due.size === 0;
  }

  /** A story that is already waiting keeps its time, so that a busy one is not put off for ever. */
  add(storyId: string, due: number): void {
    if (this.#due.has(storyId)) return;
    this.#due.set(storyId, due);
    this.#stored.set(storyId, due);
  }

  delete(storyId: string): void {
    if (this.#due.delete(storyId)) this.#stored.delete(storyId);
  }

  /** Those whose time has come, and those whose time is so far ahead that the clock must have been set back. */
  dueAt(now: number, longestWait: number): string[] {
    return [...this.#due].filter(([, due]) => due <= now || due > now + longestWait).map(([id]) => id);
  }

  all(): string[] {
    return [...this.#due.keys()];
  }
}

/** With this many inputs in one batch, more are likely to be waiting. */
const BUSY_BATCH = 32;

/**
 * Tells whether a change may be published at once. Waiting only pays where further changes are about to come: for
 * a story that was just revised, and while the stage has a backlog. A start counts as both. Translations count
 * as neither, since no article may wait on their account.
 */
export class Pace {
  readonly #debounce: number;
  /** The stories revised within the debounce, oldest first. */
  readonly #revisedAt = new Map<string, number>();
  /** The stories whose next revision has more than translations. */
  readonly #changed = new Set<string>();
  #busyAt: number;

  constructor(debounce: number, now: number) {
    this.#debounce = debounce;
    this.#busyAt = now;
  }

  noteBatch(size: number, now: number): void {
    if (size >= BUSY_BATCH) this.#busyAt = now;
  }

  noteChange(storyId: string): void {
    this.#changed.add(storyId);
  }

  noteRevision(storyId: string, now: number): void {
    if (!this.#changed.delete(storyId)) return;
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

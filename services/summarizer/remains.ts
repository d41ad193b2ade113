import { topics, toTime } from '../../libs/events/index.ts';
import { sortable, type Table } from '../../libs/state/index.ts';
import type { Task } from '../../libs/stream/index.ts';

/** Keeps a record of the state well within what a broker takes, however long the ids. */
const KEYS_IN_A_RECORD = 100;
const RECORDS_IN_A_STEP = 200;

/** The parts that ended stories leave on `story-parts`, which are removed once event time has moved on. */
export class Remains {
  readonly #task: Task;
  readonly #retention: number;
  readonly #clock: Table<number>;
  /** The keys of parts, under the event time at which their story ended. */
  readonly #parts: Table<string[]>;
  #now: number;
  /** Whether some may be due. It spares a scan at every tick. */
  #mayBeDue = true;

  constructor(task: Task, retention: number) {
    this.#task = task;
    this.#retention = retention;
    this.#clock = task.state.table('clock');
    this.#parts = task.state.table('remains');
    this.#now = this.#clock.get('now') ?? 0;
  }

  get mayBeDue(): boolean {
    return this.#mayBeDue;
  }

  get eventTime(): string | undefined {
    return this.#now ? toTime(this.#now) : undefined;
  }

  advanceTo(eventTime: number): void {
    if (eventTime <= this.#now) return;
    this.#now = eventTime;
    this.#clock.set('now', eventTime);
    this.#mayBeDue = true;
  }

  add(storyId: string, keys: readonly string[]): void {
    // Before there is an event time, the wall clock keeps them for long enough.
    const ended = sortable(this.#now || this.#task.now());
    for (let start = 0; start < keys.length; start += KEYS_IN_A_RECORD) {
      const place = `${ended}/${storyId}/${sortable(start)}`;
      this.#parts.set(place, keys.slice(start, start + KEYS_IN_A_RECORD));
    }
  }

  removeExpired(): void {
    if (!this.#mayBeDue) return;
    const before = sortable(this.#now - this.#retention);
    const expired = [...this.#parts.entries({ before, limit: RECORDS_IN_A_STEP })];
    for (const [place, keys] of expired) {
      for (const key of keys) this.#task.emit(topics.storyParts, key, null);
      this.#parts.delete(place);
    }
    this.#mayBeDue = expired.length === RECORDS_IN_A_STEP;
  }
}

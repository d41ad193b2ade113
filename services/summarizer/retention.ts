import { toTime } from '../../libs/events/index.ts';
import type { Task } from '../../libs/stream/index.ts';
import { type State, sortable, type Table, visitPage } from '../../libs/stream/state/index.ts';

/** Keeps a record of the state well within what a broker takes, however long the ids. */
const KEYS_IN_A_RECORD = 100;
const STORIES_IN_A_STEP = 100;

const leftoversIn = (state: State) => state.table<string[]>('leftovers');

/** Knows when ended stories are due to be removed, and which parts are left of those that have no draft. */
export class Retention {
  readonly #task: Task;
  readonly #period: number;
  readonly #clock: Table<number>;
  /** The ids of stories, under the event time at which they ended. */
  readonly #ends: Table<string>;
  /** The keys of parts, by story. */
  readonly #leftovers: Table<string[]>;
  #now: number;
  /** Whether some may be due. It spares a scan at every tick. */
  #mayBeDue = true;

  constructor(task: Task, period: number) {
    this.#task = task;
    this.#period = period;
    this.#clock = task.state.table('clock');
    this.#ends = task.state.table('ends');
    this.#leftovers = leftoversIn(task.state);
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

  /** The story's period begins now. */
  begin(storyId: string): void {
    // Before there is an event time, the wall clock keeps it for long enough.
    this.#ends.set(`${sortable(this.#now || this.#task.now())}/${storyId}`, storyId);
  }

  /** Some of the stories whose period is over, each once. */
  takeDue(): string[] {
    if (!this.#mayBeDue) return [];
    const due = [
      ...this.#ends.entries({ before: sortable(this.#now - this.#period), limit: STORIES_IN_A_STEP }),
    ];
    for (const [place] of due) this.#ends.delete(place);
    this.#mayBeDue = due.length === STORIES_IN_A_STEP;
    return due.map(([, storyId]) => storyId);
  }

  leave(storyId: string, keys: readonly string[]): void {
    for (let start = 0; start < keys.length; start += KEYS_IN_A_RECORD)
      this.#leftovers.set(`${storyId}/${sortable(start)}`, keys.slice(start, start + KEYS_IN_A_RECORD));
  }

  takeLeftovers(storyId: string): string[] {
    return [...this.#leftovers.entries({ prefix: `${storyId}/` })].flatMap(([place, keys]) => {
      this.#leftovers.delete(place);
      return keys;
    });
  }
}

/**
 * A part of taking the state from version 1 to 2. Version 1 did not record which ended stories a replay brought, so
 * they all stay until they are forgotten.
 */
export function migrateRetention(state: State): string | undefined {
  const remains = state.table<string[]>('remains');
  return visitPage(remains, undefined, (place, keys) => {
    leftoversIn(state).set(place.slice(place.indexOf('/') + 1), keys);
    remains.delete(place);
  });
}

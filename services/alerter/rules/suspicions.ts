import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';
import type { Head } from '../story.ts';

const SHORTEST_POSTPONEMENT = 60_000;
/** A wait that ends this much later than any rule's was set by a clock that was ahead. */
const CLOCK_ERROR = 86_400_000;

interface Reading {
  time: number;
  isAgreed: boolean;
}

export interface Suspicion {
  rule: string;
  /** The story's latest revision. */
  head: Head;
  /** By the clock of the news. */
  due: number;
}

/**
 * Blind spots that are waiting for the readers' languages to catch up. They wait by the clock of the news: event
 * time, run on by the wall clock while nothing later arrives. So a replay waits as its days did, and a quiet night
 * still ends a wait.
 */
export class Suspicions {
  readonly #task: Task;
  readonly #stored: Table<Suspicion>;
  readonly #clock: Table<Reading>;
  readonly #due = new Map<string, number>();
  readonly #longestWait: number;
  #latest: Reading;
  #latestAt: number;

  constructor(task: Task, longestWait: number) {
    this.#task = task;
    this.#longestWait = longestWait;
    this.#stored = task.state.table('suspicions');
    this.#clock = task.state.table('clock');
    for (const [key, { due }] of this.#stored.entries()) this.#due.set(key, due);
    this.#latest = this.#clock.get('latest') ?? { time: 0, isAgreed: false };
    this.#latestAt = task.now();
  }

  /** Until there is an event time, a story's own date stands in. That may be wrong, so it binds nothing. */
  advance(head: Head, eventTime: string | undefined): void {
    const reading = { time: Date.parse(eventTime ?? head.updatedAt), isAgreed: eventTime !== undefined };
    if (this.#latest.isAgreed && (!reading.isAgreed || reading.time <= this.#latest.time)) return;
    [this.#latest, this.#latestAt] = [reading, this.#task.now()];
    this.#clock.set('latest', reading);
  }

  /** Begins a wait, or else keeps the one that has begun. */
  raise(rule: string, head: Head, wait: number): void {
    const key = keyOf(rule, head.id);
    this.#keep({ rule, head, due: this.#due.get(key) ?? this.#now() + wait });
  }

  postpone(suspicion: Suspicion, wait: number): void {
    this.#keep({ ...suspicion, due: this.#now() + Math.max(wait, SHORTEST_POSTPONEMENT) });
  }

  /** That of one rule, or else all of the story's. */
  drop(storyId: string, rule?: string): void {
    if (this.#due.size === 0) return;
    const prefix = rule === undefined ? `[${JSON.stringify(storyId)},` : keyOf(rule, storyId);
    for (const [key] of this.#stored.entries({ prefix })) {
      this.#due.delete(key);
      this.#stored.delete(key);
    }
  }

  /** Those whose wait is over. */
  due(): Suspicion[] {
    const now = this.#now();
    const where = (holds: (due: number) => boolean) =>
      [...this.#due].filter(([, due]) => holds(due)).flatMap(([key]) => this.#stored.get(key) ?? []);
    const isAstray = (due: number) => this.#latest.isAgreed && due > now + this.#longestWait + CLOCK_ERROR;
    for (const suspicion of where(isAstray)) this.postpone(suspicion, this.#longestWait);
    return where((due) => due <= now);
  }

  #keep(suspicion: Suspicion): void {
    const key = keyOf(suspicion.rule, suspicion.head.id);
    this.#due.set(key, suspicion.due);
    this.#stored.set(key, suspicion);
  }

  #now(): number {
    return this.#latest.time + Math.max(0, this.#task.now() - this.#latestAt);
  }
}

function keyOf(rule: string, storyId: string): string {
  return JSON.stringify([storyId, rule]);
}

import type { Table } from '../../../libs/state/index.ts';
import type { Task } from '../../../libs/stream/index.ts';
import type { Head } from '../story.ts';

const SHORTEST_POSTPONEMENT = 60_000;

export interface Suspicion {
  rule: string;
  /** The story's latest revision. */
  head: Head;
  /** By the clock of the news. */
  due: number;
}

/**
 * Blind spots that are waiting for the readers' languages to catch up. They wait by the clock of the news: the
 * latest date of any story, run on by the wall clock while nothing later arrives. So a replay waits as its days
 * did, and a quiet night still ends a wait.
 */
export class Suspicions {
  readonly #task: Task;
  readonly #stored: Table<Suspicion>;
  readonly #clock: Table<number>;
  readonly #due = new Map<string, number>();
  #latest: number;
  #latestAt: number;

  constructor(task: Task) {
    this.#task = task;
    this.#stored = task.state.table('suspicions');
    this.#clock = task.state.table('clock');
    for (const [key, { due }] of this.#stored.entries()) this.#due.set(key, due);
    this.#latest = this.#clock.get('latest') ?? 0;
    this.#latestAt = task.now();
  }

  /** Takes note of a story's date, which is never later than the time at which its article was seen. */
  advance(head: Head): void {
    const time = Date.parse(head.updatedAt);
    if (time <= this.#latest) return;
    [this.#latest, this.#latestAt] = [time, this.#task.now()];
    this.#clock.set('latest', time);
  }

  /** Begins a wait, or else keeps the one that has begun. */
  raise(rule: string, head: Head, wait: number): void {
    const key = keyOf(rule, head.id);
    this.#keep({ rule, head, due: this.#due.get(key) ?? this.#now() + wait });
  }

  postpone(suspicion: Suspicion, wait: number): void {
    this.#keep({ ...suspicion, due: this.#now() + Math.max(wait, SHORTEST_POSTPONEMENT) });
  }

  drop(rule: string, storyId: string): void {
    const key = keyOf(rule, storyId);
    if (this.#due.delete(key)) this.#stored.delete(key);
  }

  /** Removes and gives those whose wait is over. */
  takeDue(): Suspicion[] {
    const now = this.#now();
    const ripe = [...this.#due]
      .filter(([, due]) => due <= now)
      .flatMap(([key]) => this.#stored.get(key) ?? []);
    for (const { rule, head } of ripe) this.drop(rule, head.id);
    return ripe;
  }

  #keep(suspicion: Suspicion): void {
    const key = keyOf(suspicion.rule, suspicion.head.id);
    this.#due.set(key, suspicion.due);
    this.#stored.set(key, suspicion);
  }

  #now(): number {
    return this.#latest + (this.#task.now() - this.#latestAt);
  }
}

function keyOf(rule: string, storyId: string): string {
  return JSON.stringify([storyId, rule]);
}

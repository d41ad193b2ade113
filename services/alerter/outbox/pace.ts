import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';
import type { AlerterSettings } from '../settings.ts';

/** How many more messages each chat may get for now. A restart gives it no new allowance. */
export class Pace {
  readonly #task: Task;
  readonly #limits: AlerterSettings['delivery'];
  /** When each chat took its latest messages, by the wall clock. */
  readonly #taken: Table<number[]>;

  constructor(task: Task, limits: AlerterSettings['delivery']) {
    this.#task = task;
    this.#limits = limits;
    this.#taken = task.state.table('pace');
  }

  room(chat: string): number {
    return this.#limits.burst - this.#recent(chat).length;
  }

  note(chat: string): void {
    this.#taken.set(chat, [...this.#recent(chat), this.#task.now()].slice(-this.#limits.burst));
  }

  /** A clock that was set back ends a wait. */
  #recent(chat: string): number[] {
    const now = this.#task.now();
    return (this.#taken.get(chat) ?? []).filter(
      (time) => time <= now && now - time < this.#limits.burstWithin,
    );
  }
}

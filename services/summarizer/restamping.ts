import { storyAfter } from '../../libs/news/revisions/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';

/** Few enough that the news is not kept waiting behind them. */
const STORIES_IN_A_STEP = 50;

interface Pass {
  stamp: string;
  /** The last story that was done. Absent once all are. */
  after?: string | undefined;
}

/**
 * One pass over a task's stories after the encoder, the parameters or the names have changed. It goes on after a
 * restart, and begins anew with each change.
 */
export class Restamping {
  readonly #state: State;
  readonly #stampNow: () => string;
  readonly #progress: Table<Pass>;
  #pass: Pass | undefined;

  constructor(state: State, stampNow: () => string) {
    this.#state = state;
    this.#stampNow = stampNow;
    this.#progress = state.table('restamping');
    this.#pass = this.#progress.get('pass');
  }

  get isDone(): boolean {
    return this.#pass?.stamp === this.#stampNow() && this.#pass.after === undefined;
  }

  next(): string[] {
    if (this.isDone) return [];
    const stamp = this.#stampNow();
    let after = this.#pass?.stamp === stamp ? this.#pass.after : '';
    const ids: string[] = [];
    while (after !== undefined && ids.length < STORIES_IN_A_STEP) {
      after = storyAfter(this.#state, after);
      if (after !== undefined) ids.push(after);
    }
    this.#pass = { stamp, after };
    this.#progress.set('pass', this.#pass);
    return ids;
  }
}

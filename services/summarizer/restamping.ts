import { type Stamp, storyAfter } from '../../libs/news/revisions/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';

/** Few enough that the news is not kept waiting behind them. */
const STORIES_IN_A_STEP = 50;

/** One pass over a task's stories after the encoder or the parameters have changed. It goes on after a restart. */
export class Restamping {
  readonly #state: State;
  readonly #stamp: string;
  readonly #progress: Table<{ stamp: string; after?: string | undefined }>;
  #after: string | undefined;

  constructor(state: State, { encoder, parameters }: Stamp) {
    this.#state = state;
    this.#stamp = `${parameters} ${encoder}`;
    this.#progress = state.table('restamping');
    const progress = this.#progress.get('pass');
    this.#after = progress?.stamp === this.#stamp ? progress.after : '';
  }

  get isDone(): boolean {
    return this.#after === undefined;
  }

  next(): string[] {
    if (this.isDone) return [];
    const ids: string[] = [];
    while (this.#after !== undefined && ids.length < STORIES_IN_A_STEP) {
      this.#after = storyAfter(this.#state, this.#after);
      if (this.#after !== undefined) ids.push(this.#after);
    }
    this.#progress.set('pass', { stamp: this.#stamp, after: this.#after });
    return ids;
  }
}

import type { CompleteArticle } from '../events/index.ts';
import type { State, Table } from '../state/index.ts';
import { advance, type Clock } from './clock.ts';

interface Counters {
  articles: number;
  sketches: number;
  /** By articles' dates. */
  events: Clock;
  /** By when articles were first seen. */
  arrivals: Clock;
  /** The name of the space that the sketches lie in. */
  space?: string | undefined;
}

const KEY = 'counters';

/** How far the stream has come, in articles and in time. Changes count once they are saved. */
export class Progress {
  readonly #table: Table<Counters>;
  readonly #counters: Counters;

  constructor(state: State) {
    this.#table = state.table('cluster-progress');
    const start = { articles: 0, sketches: 0, events: { recent: [] }, arrivals: { recent: [] } };
    this.#counters = this.#table.get(KEY) ?? start;
  }

  get articles(): number {
    return this.#counters.articles;
  }

  /** Zero until enough dates agree. */
  get eventTime(): number {
    return this.#counters.events.now ?? 0;
  }

  get arrivalTime(): number {
    const { now, recent } = this.#counters.arrivals;
    return now ?? recent.at(-1) ?? 0;
  }

  /** Counts a new article in, and gives its place in event time. */
  count({ published, seen, backfill }: CompleteArticle): number {
    const counters = this.#counters;
    // An undated article in an archive bears the day of the replay, but belongs with its neighbours.
    const borrowed = backfill && published === seen ? counters.events.recent.at(-1) : undefined;
    const time = borrowed ?? Date.parse(published);
    if (borrowed === undefined) counters.events = advance(counters.events, time);
    counters.arrivals = advance(counters.arrivals, Date.parse(seen));
    counters.articles++;
    return time;
  }

  nextSerial(): number {
    return this.#counters.sketches++;
  }

  /** Whether the space differs from that of the last run. */
  enterSpace(name: string | undefined): boolean {
    const changed = this.#counters.space !== name;
    this.#counters.space = name;
    return changed;
  }

  save(): void {
    this.#table.set(KEY, this.#counters);
  }
}

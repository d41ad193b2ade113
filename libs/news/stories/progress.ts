import type { CompleteArticle } from '../../events/index.ts';
import { type Delayed, delay, type State, type Table } from '../../stream/state/index.ts';
import { advance, type Clock, PRESENCE } from './clock.ts';
import { outletOf } from './outlet.ts';

/** After a time switched off, every feed has this long to bring its backlog before stories close. */
const CATCHING_UP = 3_600_000;
/** A wall clock is believed once it has kept to its reading for this long. */
const PROOF_OF_TIME = 86_400_000;
/** Until then, an undated article's say counts only this far beyond the reading that is believed. */
const LONGEST_LEAP = 7 * 86_400_000;

interface Counters {
  articles: number;
  sketches: number;
  /** By articles' dates. */
  events: Clock;
  /** Event time, as it was when the feeds began to catch up. */
  caughtUp?: Delayed;
  closingTime?: number;
  /** The number of the latest article that a poll brought. */
  lastPolled?: number;
  /** By when articles were first seen. */
  arrived?: Delayed;
  /** The name of the space that the sketches lie in, or are being brought into. */
  space?: string | undefined;
  /** While they are: the id of the last story that has been. */
  redrawn?: string | undefined;
}

const KEY = 'counters';

/** How far the stream has come, in articles and in time. Changes count once they are saved. */
export class Progress {
  readonly #table: Table<Counters>;
  readonly #counters: Counters;

  constructor(state: State) {
    this.#table = state.table('cluster-progress');
    this.#counters = this.#table.get(KEY) ?? { articles: 0, sketches: 0, events: { recent: [] } };
  }

  get articles(): number {
    return this.#counters.articles;
  }

  /** Zero until enough dates agree. */
  get eventTime(): number {
    return this.#counters.events.now ?? 0;
  }

  /** The event time by which stories close. */
  get closingTime(): number {
    return this.#counters.closingTime ?? 0;
  }

  /** When articles arrive, roughly: by the latest reading, and by one that has been borne out. */
  get arrivalTime(): { latest: number; sure: number } {
    const { settled = 0, pending } = this.#counters.arrived ?? {};
    return { latest: Math.max(settled, pending?.value ?? 0) + PROOF_OF_TIME, sure: settled };
  }

  /** Counts a new article in, and gives its place in event time. */
  count(article: CompleteArticle): number {
    const counters = this.#counters;
    const number = counters.articles++;
    const seen = Date.parse(article.seen);
    const undated = article.published === article.seen;
    const isImported = article.import !== undefined;
    // An undated article in an archive bears the day of the replay, but belongs with its neighbours.
    const borrowed = isImported && undated ? counters.events.recent.at(-1) : undefined;
    const time = borrowed ?? Date.parse(article.published);
    counters.arrived = delay(counters.arrived ?? {}, seen, seen, PROOF_OF_TIME);
    const { settled: believed = seen } = counters.arrived;
    const said = undated && seen - believed > LONGEST_LEAP ? believed : time;
    const witness = { outlet: outletOf(article).name, time: said, number, undated };
    if (borrowed === undefined) counters.events = advance(counters.events, witness);

    if (article.feed !== undefined && !isImported) counters.lastPolled = number;
    const mayHaveBacklog =
      !isImported && number - (counters.lastPolled ?? Number.NEGATIVE_INFINITY) <= PRESENCE;
    if (mayHaveBacklog) counters.caughtUp = delay(counters.caughtUp ?? {}, this.eventTime, seen, CATCHING_UP);
    const reached = mayHaveBacklog ? (counters.caughtUp?.settled ?? 0) : this.eventTime;
    counters.closingTime = Math.max(this.closingTime, reached);
    return time;
  }

  nextSerial(): number {
    return this.#counters.sketches++;
  }

  /** If the space differs from that of the last run, all sketches are to be made again. */
  enterSpace(name: string | undefined): void {
    if (this.#counters.space !== name && this.#counters.sketches > 0) this.#counters.redrawn = '';
    this.#counters.space = name;
  }

  /** The id after which stories have sketches of another space; undefined if none has. */
  get redrawn(): string | undefined {
    return this.#counters.redrawn;
  }

  set redrawn(storyId: string | undefined) {
    this.#counters.redrawn = storyId;
  }

  save(): void {
    this.#table.set(KEY, this.#counters);
  }
}

import type { CompleteArticle } from '../../events/index.ts';
import { type Delayed, delay, type State, type Table } from '../../stream/state/index.ts';
import { outletOf } from './outlet.ts';

/** A time counts once most of the last few articles have reached it, and most of the last few outlets. */
const WITNESSES = 5;
const QUORUM = 3;
/** An outlet is present until so many articles have come from others. */
const PRESENCE = 1000;

/** An article's say on what time it is. */
interface Witness {
  outlet: string;
  time: number;
  /** Its place among all articles. */
  number: number;
  /** Its time is only when it was seen, by a clock that may be wrong. */
  undated?: boolean | undefined;
}

/** A time that follows articles' dates and only moves forward. No stray date moves it, nor one outlet among others. */
interface Clock {
  /** Absent until there have been enough dates. */
  now?: number | undefined;
  recent: number[];
  /** The latest article of each of the latest outlets. */
  outlets?: Witness[];
}

function advance(clock: Clock, witness: Witness): Clock {
  const present = (clock.outlets ?? []).filter(({ number }) => witness.number - number <= PRESENCE);
  if (witness.undated && present.some(({ undated }) => !undated)) return clock;
  const recent = [...clock.recent, witness.time].slice(-WITNESSES);
  const outlets = [...present.filter(({ outlet }) => outlet !== witness.outlet), witness].slice(-WITNESSES);
  const majority = Math.floor(outlets.length / 2) + 1;
  const agreed = Math.min(
    reachedBy(recent, QUORUM),
    reachedBy(
      outlets.map(({ time }) => time),
      majority,
    ),
  );
  const now = Math.max(clock.now ?? Number.NEGATIVE_INFINITY, agreed);
  return { now: Number.isFinite(now) ? now : undefined, recent, outlets };
}

/** The latest time that so many have reached. */
function reachedBy(times: readonly number[], count: number): number {
  return times.toSorted((a, b) => b - a)[count - 1] ?? Number.NEGATIVE_INFINITY;
}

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
  /** Whether more stories were due than the last sweep could close. */
  isClosing?: true | undefined;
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

  get isClosing(): boolean {
    return this.#counters.isClosing === true;
  }

  set isClosing(isClosing: boolean) {
    this.#counters.isClosing = isClosing || undefined;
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

import { tally } from '../../../platform/collections/index.ts';
import { type State, sortable, type Table } from '../../../stream/state/index.ts';
import { hashOf } from '../hash.ts';
import type { Profile } from '../profile.ts';
import { oddsOfOneAffair, type Trace, traceCodec, traceOf } from './trace.ts';

const HOUR = 3_600_000;
/** Stories that begin closer together are sides of one event, and those further apart seldom one affair. */
const GAP = { least: 3 * HOUR, most: 45 * 24 * HOUR };
/** A lone article is mostly a piece of a story that it has yet to join. */
const FEWEST_ARTICLES = 2;
/** A story is linked anew each time that it has grown by this factor. */
const GROWTH = 1.5;
/** Each term recalls so many stories, the latest, and so many of all those are judged. That bounds the work. */
const SHELF = 16;
const JUDGED = 16;
/** On the days that it was chosen on, nine links in ten above these log odds were right. */
const LINKED = 1.6;
const MOST_LINKS = 3;
/** Of its articles, on average. Tomorrow's horoscope is like today's, and no sequel of it. */
const ROUTINE = 0.15;

interface Grown {
  id: string;
  size: number;
  /** The date of its earliest article. */
  first: number;
  profile(): Profile;
  /** When it came, if it is to be forgotten some time after that. */
  arrived: number | undefined;
}

/** Finds the earlier stories, open or closed, that a story follows from. It keeps nothing in memory. */
export class Storylines {
  readonly #traces: Table<Trace>;
  readonly #shelves: Table<string[]>;
  readonly #expiries: Table<string>;
  readonly #encoder: number;

  constructor(state: State, encoder = '') {
    this.#traces = state.table('storyline-traces', traceCodec);
    this.#shelves = state.table('storyline-shelves');
    this.#expiries = state.table('storyline-expiries');
    this.#encoder = hashOf(encoder);
  }

  /** Notes a story that has grown. If that changes what it follows, gives those stories, the latest first. */
  link({ id, size, first, profile, arrived }: Grown): string[] | undefined {
    if (size < FEWEST_ARTICLES) return undefined;
    const before = this.#traces.get(id);
    if (before && size < before.size * GROWTH) return undefined;
    if (!before && arrived !== undefined) this.#expiries.set(`${sortable(arrived)}/${id}`, id);

    const trace = traceOf(profile(), first, this.#encoder);
    if (isRoutine(profile())) trace.keys = [];
    const shelves = new Map(trace.keys.map((key) => [key, this.#shelves.get(`${key}`) ?? []]));
    trace.follows = this.#earlierAmong([...shelves.values()].flat(), id, trace);
    for (const key of before?.keys ?? []) if (!shelves.has(key)) this.#unshelve(key, id);
    for (const [key, shelf] of shelves)
      if (!shelf.includes(id)) this.#shelves.set(`${key}`, [...shelf, id].slice(-SHELF));
    this.#traces.set(id, trace);
    return String(trace.follows) === String(before?.follows ?? []) ? undefined : trace.follows;
  }

  /** Nothing comes to follow it any more. */
  drop(storyId: string): void {
    const trace = this.#traces.get(storyId);
    if (!trace) return;
    for (const key of trace.keys) this.#unshelve(key, storyId);
    this.#traces.delete(storyId);
  }

  /** Drops at most `limit` of the stories that came longer ago than `memory`. An open one gets another term. */
  expire(now: number, memory: number, limit: number, isOpen: (storyId: string) => boolean): void {
    for (const [key, id] of [...this.#expiries.entries({ before: sortable(now - memory), limit })]) {
      this.#expiries.delete(key);
      if (isOpen(id)) this.#expiries.set(`${sortable(now)}/${id}`, id);
      else this.drop(id);
    }
  }

  #earlierAmong(recalled: readonly string[], id: string, trace: Trace): string[] {
    const votes = [...tally(recalled.filter((other) => other !== id))].sort((a, b) => b[1] - a[1]);
    const links = votes.slice(0, JUDGED).flatMap(([other]) => {
      const theirs = this.#traces.get(other);
      const gap = trace.first - (theirs?.first ?? Number.NaN);
      if (!theirs || gap < GAP.least || gap > GAP.most) return [];
      const odds = oddsOfOneAffair(trace, theirs);
      return odds >= LINKED ? { other, odds, gap } : [];
    });
    const surest = links.sort((a, b) => b.odds - a.odds).slice(0, MOST_LINKS);
    return surest.sort((a, b) => a.gap - b.gap).map(({ other }) => other);
  }

  #unshelve(key: number, storyId: string): void {
    const shelf = this.#shelves.get(`${key}`);
    if (!shelf?.includes(storyId)) return;
    if (shelf.length === 1) this.#shelves.delete(`${key}`);
    else this.#shelves.set(`${key}`, shelf.toSpliced(shelf.indexOf(storyId), 1));
  }
}

function isRoutine({ sketches }: Profile): boolean {
  return sketches.reduce((sum, { kinds }) => sum + kinds.routine, 0) >= ROUTINE * sketches.length;
}

import type { CompleteArticle } from '../../libs/events/index.ts';
import { setLatest } from '../../libs/platform/collections/index.ts';
import type { State, Table } from '../../libs/stream/state/index.ts';

/** The stories that have changes to publish, each with the wall-clock time by which it must. */
export class Agenda {
  readonly #stored: Table<number>;
  readonly #due: Map<string, number>;

  constructor(state: State) {
    this.#stored = state.table('due');
    this.#due = new Map(this.#stored.entries());
  }

  get isEmpty(): boolean {
    return this.#due.size === 0;
  }

  /** A story that is already waiting waits no longer, so that a busy one is not put off for ever. */
  add(storyId: string, due: number): void {
    if (due >= (this.#due.get(storyId) ?? Number.POSITIVE_INFINITY)) return;
    this.#due.set(storyId, due);
    this.#stored.set(storyId, due);
  }

  delete(storyId: string): void {
    if (this.#due.delete(storyId)) this.#stored.delete(storyId);
  }

  /** Those whose time has come, and those whose time is so far ahead that the clock must have been set back. */
  dueAt(now: number, longestWait: number): string[] {
    return [...this.#due].filter(([, due]) => due <= now || due > now + longestWait).map(([id]) => id);
  }

  all(): string[] {
    return [...this.#due.keys()];
  }
}

/** A story is bursting while news has given it this many revisions within the debounce. */
const BURST = 8;
/** How long news waits for its vectors, so that it mostly makes one revision and not two. */
const VECTORS_WAIT = 200;
/** A story is taken up this much before its time, since ticks come only now and then. */
const TICK_ALLOWANCE = 500;

interface Moment {
  now: number;
  isEncoding: boolean;
  /** It has just split off, and more of its articles may be on their way. */
  isForming: boolean;
}

/**
 * Tells how long a change may wait. Waiting only pays where further changes are about to come: in a story that is
 * bursting, and in a replay. Neither holds up the news of another story.
 */
export class Pace {
  readonly #debounce: number;
  /** The times of each story's latest revisions with news. The story that was revised longest ago is first. */
  readonly #revisedAt = new Map<string, number[]>();
  /** The stories whose next revision has an article that was not replayed. */
  readonly #news = new Set<string>();
  #replayedAt = Number.NEGATIVE_INFINITY;

  constructor(debounce: number) {
    this.#debounce = debounce;
  }

  noteArticle(storyId: string, { import: replay }: Pick<CompleteArticle, 'import'>, now: number): void {
    if (replay === undefined) this.#news.add(storyId);
    else this.#replayedAt = now;
  }

  /** The story has had its turn, whether or not that made a revision. */
  noteTurn(storyId: string, now: number, { isRevised }: { isRevised: boolean }): void {
    if (!this.#news.delete(storyId) || !isRevised) return;
    setLatest(this.#revisedAt, storyId, [...(this.#revisedAt.get(storyId) ?? []), now].slice(-BURST));
    for (const [id, times] of this.#revisedAt) {
      if (this.#isRecent(times.at(-1), now)) break;
      this.#revisedAt.delete(id);
    }
  }

  /** In milliseconds. */
  waitOf(storyId: string, { now, isEncoding, isForming }: Moment): number {
    const longest = Math.max(0, this.#debounce - TICK_ALLOWANCE);
    if (isForming || this.#isRecent(this.#revisedAt.get(storyId)?.at(-BURST), now)) return longest;
    if (this.#news.has(storyId)) return isEncoding ? Math.min(VECTORS_WAIT, longest) : 0;
    return isEncoding || this.#isRecent(this.#replayedAt, now) ? longest : 0;
  }

  #isRecent(time: number | undefined, now: number): boolean {
    return time !== undefined && Math.abs(now - time) < this.#debounce;
  }
}

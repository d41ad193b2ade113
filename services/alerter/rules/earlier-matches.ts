import { searchableOf } from '../../../libs/news/queries/index.ts';
import { groupBy } from '../../../libs/platform/collections/index.ts';
import type { Task } from '../../../libs/stream/index.ts';
import type { Table } from '../../../libs/stream/state/index.ts';
import { markOf } from '../alert.ts';
import { type FiredRules, UNTOLD } from '../fired-rules.ts';
import { type Head, idsOf } from '../story.ts';
import type { WatchedStories } from '../watched-stories.ts';
import type { Desk, Watch } from './desk.ts';

/** A story has been held against the watches up to this serial that were saved by this time. */
interface Check {
  serial: number;
  time: number;
}

const NO_HEAD = { title: {}, summary: {}, languages: [] };

/**
 * Keeps a watch silent for what matched it when it was saved, with however few publishers. To save one reads no story:
 * each is held against it as it stood, just before its next change. A match marks the story's articles as an alert
 * would, and so goes with them through merges and splits.
 */
export class EarlierMatches {
  readonly #task: Task;
  readonly #desk: Desk;
  readonly #stories: WatchedStories;
  readonly #fired: FiredRules;
  readonly #checks: Table<Check>;

  constructor(task: Task, desk: Desk, stories: WatchedStories, fired: FiredRules) {
    this.#task = task;
    this.#desk = desk;
    this.#stories = stories;
    this.#fired = fired;
    this.#checks = task.state.table('watch-checks');
  }

  /** Whether a record of this time is from before the watch, as in a backlog. Not by a clock that has been set back. */
  precedes(time: number, { saved }: Pick<Watch, 'saved'>): boolean {
    return time < saved && saved <= this.#task.now();
  }

  /**
   * To be called before a record of this time changes the story, or takes articles from it. `next` is the head that
   * the record brings, which stands in where an earlier release kept none.
   */
  settle(storyId: string, time: number, next?: Head): void {
    if (!this.#desk.hasWatches) return;
    const { bounds } = this.#desk;
    const check = this.#checks.get(storyId) ?? { serial: 0, time: 0 };
    if (check.serial >= bounds.serial && check.time >= bounds.saved) return;

    const head = this.#stories.lastHead(storyId) ?? next;
    const reports = this.#stories.reportsOf(storyId);
    if (reports.length === 0) return;
    const isPending = (watch: Watch) => watch.serial > check.serial || this.precedes(check.time, watch);
    const had = ({ saved }: Pick<Watch, 'saved'>) => reports.filter(({ came = 0 }) => came <= saved);
    const pending = had(bounds).length > 0 ? [...this.#desk.watches()].filter(isPending) : [];
    const due = pending.filter((watch) => !this.precedes(time, watch));
    for (const watches of groupBy(due, (watch) => had(watch).length).values()) {
      const articles = had(watches[0]);
      if (articles.length === 0) continue;
      const wanted = new Set(watches);
      for (const [watch] of this.#desk.watchesOf(searchableOf({ ...(head ?? NO_HEAD), articles }))) {
        if (wanted.has(watch)) this.#fired.add(storyId, markOf(watch.rule, {}), UNTOLD, idsOf(articles));
      }
    }
    if (head) this.#checks.set(storyId, { serial: bounds.serial, time });
  }

  /** Nothing came before a story's first article. */
  open(storyId: string, time: number): void {
    if (!this.#desk.hasWatches || this.#checks.has(storyId) || this.#stories.has(storyId)) return;
    this.#checks.set(storyId, { serial: this.#desk.bounds.serial, time });
  }

  forget(storyId: string): void {
    if (this.#checks.has(storyId)) this.#checks.delete(storyId);
  }
}

import { type Feed, type FeedStatus, topics } from '../../../libs/events/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import type { ReadModel } from '../model/index.ts';
import { EVERY_STORY } from '../queries.ts';
import { TopicTable } from './topic-table.ts';

const MINUTE = 60_000;
/** How long a briefing waits for polls and for their articles, and how long for a network that is away. */
const PATIENCE = { work: 10 * MINUTE, network: 180 * MINUTE };
/** With no look for this long, the machine was asleep. */
const ASLEEP_AFTER = MINUTE;
/** In a monitor that has been up, a poll or an article that is this late is stuck. */
const STUCK_AFTER = 5 * MINUTE;
/** A backlog is done when no story has changed for this long. */
const QUIET = 15_000;
/** A read model is behind if a record has waited for it this long. */
const BEHIND_AFTER = 5000;
/** This share of the feeds may be slow without holding a briefing up. */
const STRAGGLERS = 0.1;
/** A feed that last worked this long before the others is broken, and no sign of a lost network. */
const BROKEN_AFTER = 24 * 60 * MINUTE;

export type Verdict = { waitsFor: string } | { isWhole: boolean; isOffline: boolean; notes: string[] };

const timeOf = (time: string | undefined) => (time === undefined ? 0 : Date.parse(time));
const latest = (times: number[]) => times.reduce((a, b) => Math.max(a, b), 0);

/** Tells whether the read model has the news up to now, as far as the topics show it on any runtime. */
export class Freshness {
  readonly #runtime: Runtime;
  readonly #model: ReadModel;
  readonly #feeds: TopicTable<Feed>;
  readonly #statuses: TopicTable<FeedStatus>;
  #lastLook = Number.NEGATIVE_INFINITY;
  #awakeSince = 0;
  /** The last time at which polls were seen to be lacking, after which a backlog comes. */
  #deafAt = 0;

  constructor(runtime: Runtime, model: ReadModel) {
    this.#runtime = runtime;
    this.#model = model;
    this.#feeds = new TopicTable(runtime, topics.feeds);
    this.#statuses = new TopicTable(runtime, topics.feedStatus);
  }

  /** Call it every few seconds: that is how a sleep is noticed. */
  look(now: number): void {
    if (Math.abs(now - this.#lastLook) > ASLEEP_AFTER) this.#awakeSince = this.#deafAt = now;
    this.#lastLook = now;
  }

  /** Only a read model that is behind is waited for without end. */
  async judge(due: number, now: number, signal: AbortSignal): Promise<Verdict> {
    if (await this.#isBehind(now, signal)) return { waitsFor: 'the read model' };
    const waited = now - Math.max(due, this.#awakeSince);

    const { all, unpolled, failing, working, lastNewItem } = await this.#hearing(now, signal);
    const isOffline = (unpolled + failing) * 2 > working;
    const isPolling = unpolled > STRAGGLERS * working;
    if (isOffline ? waited < PATIENCE.network : isPolling && waited < PATIENCE.work) {
      this.#deafAt = now;
      return { waitsFor: 'the feeds' };
    }

    const hasChanged = (since: number) =>
      this.#model.listing.count({ ...EVERY_STORY, changedSince: since }) > 0;
    const isReturning = now - this.#deafAt < PATIENCE.work;
    const isBusy = isReturning && (now - this.#deafAt < QUIET || hasChanged(now - QUIET));
    const isStuck = lastNewItem > 0 && !hasChanged(lastNewItem - (isReturning ? 1 : STUCK_AFTER));
    if (isBusy || (isStuck && (isReturning || waited < PATIENCE.work)))
      return { waitsFor: 'the latest articles' };

    const unread = all - working + unpolled + failing;
    const notes = [
      unread > 0 ? `${unread} of ${counted(all, 'feed')} could not be read, so news may be missing.` : [],
      isStuck ? 'The latest articles may not have reached their stories.' : [],
    ];
    // After a return, the backlog may have outlasted the wait.
    return {
      isWhole: !isOffline && !isPolling && !isStuck && waited < PATIENCE.work / 2,
      isOffline,
      notes: notes.flat(),
    };
  }

  async #isBehind(now: number, signal: AbortSignal): Promise<boolean> {
    if (!this.#model.caughtUp) return true;
    const options = { after: this.#model.positions.storyParts, follow: false, signal };
    for await (const { time } of this.#runtime.read(topics.storyParts, options))
      if (now - time > BEHIND_AFTER) return true;
    return false;
  }

  /** Of the feeds that were `working` until lately, how many are yet to be polled, and how many fail. */
  async #hearing(now: number, signal: AbortSignal) {
    const listed = [...(await this.#feeds.rows(signal)).values()].filter(({ removed }) => !removed).length;
    const statuses = [...(await this.#statuses.rows(signal)).values()];
    const lastSuccess = latest(statuses.map((status) => timeOf(status.lastSuccess)));
    const working = statuses.filter(
      (status) => status.state === 'ok' || lastSuccess - timeOf(status.lastSuccess) < BROKEN_AFTER,
    );
    const isOverdue = ({ lastPoll, nextPoll }: FeedStatus) =>
      nextPoll !== undefined &&
      now - timeOf(nextPoll) > (timeOf(lastPoll) < this.#awakeSince ? 0 : STUCK_AFTER);
    const unheardOf = Math.max(0, listed - statuses.length);
    return {
      all: statuses.length + unheardOf,
      working: working.length + unheardOf,
      unpolled: working.filter((status) => status.state === 'ok' && isOverdue(status)).length + unheardOf,
      failing: working.filter(({ state }) => state !== 'ok').length,
      lastNewItem: latest(statuses.map((status) => timeOf(status.lastNewItem))),
    };
  }
}

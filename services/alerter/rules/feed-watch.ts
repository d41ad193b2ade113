import { type FeedStatus, hostOfFeedKey } from '../../../libs/events/index.ts';
import type { State, Table } from '../../../libs/stream/state/index.ts';

/** A poll this late has not been made: the monitor was off, or ingest is stuck. */
const OVERDUE_AFTER = 5 * 60_000;

type Heard = Pick<FeedStatus, 'lang' | 'state' | 'nextPoll'>;

/** Whether feeds are being heard, as `feed-status` tells it. */
export class FeedWatch {
  readonly #feeds: Table<Heard>;

  constructor(state: State) {
    this.#feeds = state.table('feeds');
  }

  record(key: string, status: FeedStatus | null): void {
    if (!status || status.state === 'gone') this.#feeds.delete(key);
    else this.#feeds.set(key, { lang: status.lang, state: status.state, nextPoll: status.nextPoll });
  }

  /** Whether half or more of the language's feeds are failing or overdue. */
  isDown(lang: string, now: number): boolean {
    const feeds = [...this.#feeds.entries()].map(([, feed]) => feed).filter((feed) => feed.lang === lang);
    const down = feeds.filter((feed) => isSilent(feed, now));
    return down.length > 0 && down.length * 2 >= feeds.length;
  }

  /** Whether most feeds on the web are failing or overdue, which is how a lost network or a portal shows. */
  isOffline(now: number): boolean {
    const feeds = [...this.#feeds.entries()].filter(([key]) => hostOfFeedKey(key) !== 'file');
    return feeds.filter(([, feed]) => isSilent(feed, now)).length * 2 > feeds.length;
  }
}

function isSilent({ state, nextPoll }: Heard, now: number): boolean {
  return state !== 'ok' || (nextPoll !== undefined && now - Date.parse(nextPoll) > OVERDUE_AFTER);
}

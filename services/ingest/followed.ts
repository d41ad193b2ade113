import { type Feed, type FeedProblem, type FeedStatus, toTime } from '../../libs/events/index.ts';
import { type FetchFailure, reachFor } from '../../libs/feed-fetch/index.ts';
import { isFile } from '../../libs/feeds/index.ts';
import type { Reach } from '../../libs/http/index.ts';
import type { PollRequest, PollResult, Validators } from './poll.ts';
import {
  afterFailure,
  afterSuccess,
  firstActivity,
  itemsPerDay,
  laterActivity,
  type Rhythm,
} from './schedule.ts';
import type { IngestSettings } from './settings.ts';

/** Some servers answer 304 to a stale validator for ever, so after this long a poll sends none. */
const VALIDATORS_TRUSTED = 86_400_000;
/** After this many failures at a new address, the one that was named is asked where the feed is now. */
const FAILURES_AFTER_MOVE = 5;

/** All that is known of a feed that is being followed. Times are in milliseconds. */
export interface Followed extends Rhythm {
  feed: Feed;
  moved?: { url: string; reach?: Reach; discovered: boolean };
  title?: string;
  declaredLang?: string;
  validators?: Validators;
  lastWhole?: number;
  lastPoll?: number;
  lastSuccess?: number;
  lastNewItem?: number;
  due: number;
  /** The end of a `Retry-After`, which holds across restarts too. */
  barredUntil?: number;
  fault?: { problem: FeedProblem; error: string; failures: number };
  /** Set when the next poll starts again from the named address, which may be a site's. */
  rediscover?: boolean;
}

export type FeedState = FeedStatus['state'] | 'waiting';

export function stateOf({ lastPoll, fault }: Followed): FeedState {
  if (fault) return fault.problem === 'gone' ? 'gone' : 'failing';
  return lastPoll === undefined ? 'waiting' : 'ok';
}

export function nextRequest(followed: Followed): PollRequest {
  const { feed, moved, validators, lastWhole = 0, lastSuccess, rediscover = false, due } = followed;
  const { url, reach } = moved ?? feed;
  const sent = due - lastWhole < VALIDATORS_TRUSTED ? validators : { digest: validators?.digest };
  return { url, reach, ...sent, discover: rediscover || lastSuccess === undefined, due };
}

type Polling = IngestSettings['polling'];

export function succeeded(
  before: Followed,
  result: PollResult,
  newItems: number,
  now: number,
  polling: Polling,
): Followed {
  const { feed: parsed, movedTo, validators, freshFor } = result;
  const { feed, fault: _fault, barredUntil: _barred, rediscover: _rediscover, ...kept } = before;
  const dates = () => parsed?.items.map(({ article }) => Date.parse(article.published ?? '')) ?? [];
  const after: Followed = {
    ...kept,
    ...(parsed && { title: parsed.title, declaredLang: parsed.lang, hints: parsed.hints }),
    feed,
    validators,
    freshFor,
    activity: before.activity
      ? laterActivity(before.activity, newItems, now - (before.lastSuccess ?? now))
      : firstActivity(dates(), now),
    lastPoll: now,
    lastSuccess: now,
    lastWhole: result.whole ? now : before.lastWhole,
    lastNewItem: newItems > 0 ? now : before.lastNewItem,
  };
  if (movedTo) {
    const discovered = result.discovered || (before.moved?.discovered ?? false);
    after.moved = { url: movedTo, reach: feed.reach ?? reachFor(movedTo, feed.url, result), discovered };
  }
  return { ...after, due: afterSuccess(after, Math.round(now - result.took), polling) };
}

export function failed(before: Followed, failure: FetchFailure, now: number, polling: Polling): Followed {
  const { problem, message: error, retryAfter } = failure;
  const failures = (before.fault?.failures ?? 0) + 1;
  const barredUntil = retryAfter ? now + Math.min(retryAfter, polling.longestRetryAfter) : undefined;
  const due = Math.max(afterFailure(before, failures, now, polling), barredUntil ?? 0);
  const after = { ...before, lastPoll: now, fault: { problem, error, failures }, barredUntil, due };
  if (!before.moved || failures < FAILURES_AFTER_MOVE || problem === 'throttled') return after;
  return { ...after, moved: undefined, validators: undefined, rediscover: before.moved.discovered };
}

export function statusOf(followed: Followed): FeedStatus | undefined {
  const { feed, moved, title, declaredLang, activity, fault, lastPoll } = followed;
  const state = stateOf(followed);
  if (state === 'waiting' || lastPoll === undefined) return undefined;
  const time = (milliseconds?: number) => (milliseconds === undefined ? undefined : toTime(milliseconds));
  return {
    url: feed.url,
    movedTo: moved?.url,
    name: feed.name ?? title,
    lang: feed.lang ?? declaredLang,
    state,
    lastPoll: toTime(lastPoll),
    nextPoll: state === 'gone' ? undefined : toTime(followed.due),
    lastSuccess: time(followed.lastSuccess),
    lastNewItem: time(followed.lastNewItem),
    itemsPerDay: activity && itemsPerDay(activity),
    failures: 0,
    ...fault,
  };
}

/** A file is looked at every few seconds, and a status for each look that finds nothing would be noise. */
export function isWorthReporting(before: Followed, after: Followed): boolean {
  const minuteOf = ({ lastPoll = 0 }: Followed) => Math.floor(lastPoll / 60_000);
  return (
    !isFile(after.feed.url) ||
    before.lastWhole !== after.lastWhole ||
    before.fault?.error !== after.fault?.error ||
    minuteOf(before) !== minuteOf(after)
  );
}

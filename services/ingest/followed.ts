import { type Feed, type FeedProblem, type FeedStatus, toTime } from '../../libs/events/index.ts';
import { isFile } from '../../libs/sources/feeds/index.ts';
import type { FetchFailure } from '../../libs/sources/fetching/index.ts';
import { Keys, maskedAddress } from '../../libs/sources/keys/index.ts';
import { type Move, moveAfter, routeOf } from './moves.ts';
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
/** A 410 may be a mistake, or come from something on the way. It takes about a day of them to be believed. */
const GONE_AFTER = 24;
/** And even a feed that is gone is asked at this interval. */
const GONE_INTERVAL = 86_400_000;

/** All that is known of a feed that is being followed. Times are in milliseconds. */
export interface Followed extends Rhythm {
  feed: Feed;
  moved?: Move;
  title?: string;
  declaredLang?: string;
  validators?: Validators;
  lastWhole?: number;
  lastPoll?: number;
  lastSuccess?: number;
  lastNewItem?: number;
  due: number;
  /** When `due` was set. */
  scheduled: number;
  /** The end of a `Retry-After`, which holds across restarts too. */
  barredUntil?: number;
  fault?: { problem: FeedProblem; error: string; failures: number };
  /** How many polls in a row were answered with 410. */
  gone?: number;
  /** These two come from version 1 of the state. */
  rediscover?: boolean;
  isKeyedByAddress?: true;
}

export type FeedState = FeedStatus['state'] | 'waiting';

export function stateOf({ lastPoll, fault, gone = 0 }: Followed): FeedState {
  if (fault) return gone >= GONE_AFTER ? 'gone' : 'failing';
  return lastPoll === undefined ? 'waiting' : 'ok';
}

export function nextRequest(key: string, followed: Followed): PollRequest {
  const { feed, validators, lastWhole = 0, due } = followed;
  const { encoding, country, lang, timeZone } = feed;
  const isTrusted = Math.abs(due - lastWhole) < VALIDATORS_TRUSTED;
  const sent = isTrusted ? validators : { digest: validators?.digest };
  return { key, ...routeOf(followed, due), ...sent, given: { encoding, country, lang, timeZone }, due };
}

/**
 * The feed as it is, unless the clock has stepped back behind its times. Then it is due now, with those times
 * moved back as far, so that a `Retry-After` lasts as long as it had left.
 */
export function onClock(followed: Followed, now: number): Followed {
  const { lastPoll, lastSuccess, lastNewItem, lastWhole, barredUntil, scheduled } = followed;
  const step = scheduled - now;
  if (step <= 0) return followed;
  const moved = (time?: number) => (time !== undefined && time > now ? Math.min(time - step, now) : time);
  return {
    ...followed,
    lastPoll: moved(lastPoll),
    lastSuccess: moved(lastSuccess),
    lastNewItem: moved(lastNewItem),
    lastWhole: moved(lastWhole),
    barredUntil: barredUntil && barredUntil - step,
    scheduled: now,
    due: now,
  };
}

type Polling = IngestSettings['polling'];

export function succeeded(
  before: Followed,
  result: PollResult,
  { newItems, familiar }: { newItems: number; familiar: boolean },
  now: number,
  polling: Polling,
): Followed {
  const { feed: parsed, validators, freshFor } = result;
  const { feed, fault: _fault, gone: _gone, barredUntil: _barred, rediscover: _rediscover, ...kept } = before;
  const dates = () => parsed?.items.map(({ article }) => Date.parse(article.published ?? '')) ?? [];
  const after: Followed = {
    ...kept,
    ...(parsed && {
      title: parsed.title && new Keys(result.answered).outOfText(parsed.title),
      declaredLang: parsed.lang,
      hints: parsed.hints,
    }),
    feed,
    moved: moveAfter(before, result, familiar, now),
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
  return { ...after, due: afterSuccess(after, Math.round(now - result.took), polling) };
}

export function failed(before: Followed, failure: FetchFailure, now: number, polling: Polling): Followed {
  const { problem, message, retryAfter } = failure;
  // A parser quotes what it could not read, and a server may have repeated the key there.
  const error = new Keys(before.feed.url, before.moved?.url).outOfText(message);
  const failures = (before.fault?.failures ?? 0) + 1;
  const gone = problem === 'gone' ? (before.fault ? (before.gone ?? 0) : 0) + 1 : 0;
  const barredUntil = retryAfter ? now + Math.min(retryAfter, polling.longestRetryAfter) : undefined;
  const rest = gone >= GONE_AFTER ? now + GONE_INTERVAL : 0;
  const due = Math.max(afterFailure(before, failures, now, polling), barredUntil ?? 0, rest);
  return { ...before, lastPoll: now, fault: { problem, error, failures }, gone, barredUntil, due };
}

export function statusOf(followed: Followed): FeedStatus | undefined {
  const { feed, moved, title, declaredLang, activity, fault, lastPoll } = followed;
  const state = stateOf(followed);
  if (state === 'waiting' || lastPoll === undefined) return undefined;
  const time = (milliseconds?: number) => (milliseconds === undefined ? undefined : toTime(milliseconds));
  const keys = new Keys(feed.url, moved?.url);
  return {
    url: maskedAddress(feed.url),
    movedTo: moved && keys.outOfText(maskedAddress(moved.url)),
    name: feed.name ?? (title && keys.outOfText(title)),
    lang: feed.lang ?? declaredLang,
    state,
    lastPoll: toTime(lastPoll),
    nextPoll: toTime(followed.due),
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

import { type Feed, fingerprint } from '../../libs/events/index.ts';
import { isFile, type ParsedFeed } from '../../libs/sources/feeds/index.ts';
import type { IngestSettings } from './settings.ts';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

/** How long it takes for what was seen to lose most of its weight: a night does not erase a day's rate. */
const MEMORY = DAY;
/** Before anything is known, a feed is taken to have an item in this time, and is polled twice in it. */
const ASSUMED_GAP = 10 * MINUTE;
/** The newest dates of a first poll that tell the rate. Older ones are often pinned items. */
const FIRST_DATES = 20;
/** Adaptive intervals are up to this share longer, so that feeds which start together drift apart. */
const SPREAD = 0.1;
/** To look whether a file has changed costs nobody anything, so there are no hints or back-off to heed. */
const FILE_INTERVAL = 2000;

/** How many new items came in how many milliseconds, with the past discounted. */
export interface Activity {
  items: number;
  span: number;
}

/** What the dates of a feed's items tell of it, before it has been watched. */
export function firstActivity(dates: readonly number[], now: number): Activity {
  const newest = dates
    .filter((date) => date <= now)
    .sort((a, b) => b - a)
    .slice(0, FIRST_DATES);
  const span = now - (newest.at(-1) ?? now);
  if (span === 0) return { items: 0, span };
  const weight = Math.min(1, MEMORY / span);
  return { items: newest.length * weight, span: span * weight };
}

export function laterActivity({ items, span }: Activity, newItems: number, elapsed: number): Activity {
  // So long a gap is a monitor that was off or a clock that is wrong, and says nothing of the feed.
  if (elapsed > 7 * DAY) return { items, span };
  const kept = Math.exp(-Math.max(0, elapsed) / MEMORY);
  // After a long outage only the last items are still listed, so it counts as no more than MEMORY.
  return { items: items * kept + newItems, span: span * kept + MEMORY * (1 - kept) };
}

export function itemsPerDay({ items, span }: Activity): number | undefined {
  return span < ASSUMED_GAP ? undefined : Number(((items / span) * DAY).toPrecision(3));
}

export interface Rhythm {
  feed: Pick<Feed, 'url' | 'every'>;
  activity?: Activity;
  hints?: ParsedFeed['hints'];
  /** How long the server said that its last answer stays fresh. */
  freshFor?: number;
}

type Bounds = Pick<IngestSettings['polling'], 'shortest' | 'longest'>;

function intervalOf({ feed, activity, hints, freshFor }: Rhythm, { shortest, longest }: Bounds): number {
  if (feed.every) return feed.every;
  if (isFile(feed.url)) return FILE_INTERVAL;
  const gap = ((activity?.span ?? 0) + ASSUMED_GAP) / ((activity?.items ?? 0) + 1);
  const spread = 1 + (SPREAD * Number.parseInt(fingerprint(feed.url).slice(0, 4), 16)) / 0x10000;
  const wanted = Math.max(shortest, gap / 2, hints?.interval ?? 0, freshFor ?? 0);
  return Math.round(Math.min(longest, wanted * spread));
}

/** When to poll after a success that began at `began`. The operator's `every` overrides all hints. */
export function afterSuccess(rhythm: Rhythm, began: number, bounds: Bounds): number {
  const due = began + intervalOf(rhythm, bounds);
  if (rhythm.feed.every || isFile(rhythm.feed.url) || !rhythm.hints) return due;
  const { skipHours, skipDays } = rhythm.hints;
  for (let time = due; time < due + 7 * DAY; time += HOUR) {
    const date = new Date(time);
    if (!skipHours.includes(date.getUTCHours()) && !skipDays.includes(date.getUTCDay())) return time;
  }
  // A feed that rules out every hour cannot mean it.
  return due;
}

/** When to poll after the `failures`th failure in a row: the interval, doubled each time, and capped. */
export function afterFailure(rhythm: Rhythm, failures: number, now: number, bounds: Bounds): number {
  const interval = intervalOf(rhythm, bounds);
  if (isFile(rhythm.feed.url)) return now + interval;
  return now + Math.min(interval * 2 ** (failures - 1), Math.max(interval, bounds.longest));
}

import type { Feed } from '../../libs/events/index.ts';
import { type Reach, withPorts } from '../../libs/platform/http/index.ts';
import { FetchFailure, mayBeDiverted, reachFor } from '../../libs/sources/fetching/index.ts';
import { maskedAddress } from '../../libs/sources/keys/index.ts';
import type { PollRequest, PollResult, Target } from './poll.ts';

/** Anything on the way can forge an answer in plain HTTP, so such an address is asked again after this long. */
const MOVE_TRUSTED = 86_400_000;
/** After this many failures at a new address, the one that was named is asked where the feed is now. */
const FAILURES_AFTER_MOVE = 5;

/** Where a feed is read, after a permanent redirect or a discovery. */
export interface Move {
  url: string;
  reach?: Reach;
  discovered: boolean;
  /** When the named address was last asked. */
  checked?: number;
  /** Set if a network's sign-in page may have led there. Every poll then begins at the named address. */
  doubted?: boolean;
}

interface RoutedFeed {
  feed: Feed;
  moved?: Move;
  lastSuccess?: number;
  fault?: { failures: number };
  validators?: { host?: string };
  /** Whether the named address is a site's, whose feed was given up. */
  rediscover?: boolean;
}

/** Only the site itself can answer over HTTPS under its name. */
const isForgeable = (from: string, to: string) =>
  from.startsWith('http:') && (to.startsWith('http:') || mayBeDiverted(from, to));

/** Where the next poll goes. When the named address is asked again, the new one stands by: it may be all there is. */
export function routeOf(
  { feed, moved, lastSuccess, fault, rediscover = false }: RoutedFeed,
  due: number,
): Pick<PollRequest, keyof Target | 'discover' | 'standby'> {
  const named = { url: feed.url, reach: feed.reach && withPorts(feed.reach, feed.url) };
  if (!moved) return { ...named, discover: rediscover || lastSuccess === undefined };

  const { url, reach, discovered, checked = 0, doubted } = moved;
  const target = { url, reach: reach ?? reachFor(url, feed.url, { reach: [] }) };
  const isStale = isForgeable(feed.url, url) && Math.abs(due - checked) >= MOVE_TRUSTED;
  return doubted || isStale || (fault?.failures ?? 0) >= FAILURES_AFTER_MOVE
    ? { ...named, discover: discovered, standby: target }
    : { ...target, discover: false };
}

/**
 * The refusal of an answer in which a feed that was read from its own site is suddenly another site's feed.
 *
 * @param isFamiliar Whether the answer has the feed's title, or one of its items.
 */
export function diversionOf(
  before: RoutedFeed,
  result: PollResult,
  isFamiliar: boolean,
): FetchFailure | undefined {
  const { asked, answered } = result;
  const lastHost = before.validators?.host;
  const wasAtHome = lastHost !== undefined && !mayBeDiverted(asked, `http://${lastHost}`);
  if (isFamiliar || !wasAtHome || !mayBeDiverted(asked, answered)) return undefined;
  return new FetchFailure(
    'not-a-feed',
    `it leads to another site's feed, as a network's sign-in page may; if it has moved, follow ${maskedAddress(answered)}`,
  );
}

/** Where the feed is after a success. */
export function moveAfter(
  { feed, moved, lastSuccess }: RoutedFeed,
  result: PollResult,
  isFamiliar: boolean,
  now: number,
): Move | undefined {
  const { asked, movedTo, isRedirected, stoodBy } = result;
  const earlier = asked === feed.url ? undefined : moved;
  if (!movedTo) return earlier && stoodBy ? { ...earlier, checked: now } : earlier;

  const discovered = result.discovered || (earlier?.discovered ?? false);
  const isOdd = lastSuccess !== undefined || mayBeDiverted(asked, movedTo) || (discovered && isRedirected);
  const doubted =
    moved?.url === movedTo
      ? moved.doubted
      : earlier?.doubted || (isForgeable(asked, movedTo) && isOdd && !isFamiliar);
  const reach = feed.reach ? result.reach : reachFor(movedTo, feed.url, result);
  return { url: movedTo, reach, discovered, checked: now, doubted };
}

import type { FeedProblem } from '../../libs/events/index.ts';
import { isFile } from '../../libs/sources/feeds/index.ts';
import type { Followed } from './followed.ts';

/** The waits between probes while the network seems to be away. After a sleep it is back within seconds. */
const PROBE_WAITS = [10_000, 20_000, 40_000, 60_000];
const LONGEST_WAIT = 60_000;
/** How many healthy feeds are asked when one stops answering. With two, that spreads only if most are down. */
const SPOT_CHECKS = 2;

const SILENT = new Set<FeedProblem | undefined>(['unreachable', 'timeout']);
/** What becomes of a poll behind a network's sign-in page. */
const DIVERTED = new Set<FeedProblem | undefined>(['not-a-feed', 'unsafe-address']);

type Entry = [key: string, followed: Followed];

/** Tells the network's absence from the faults of single feeds, and which feeds to poll early to see it end. */
export class Outage {
  readonly #feeds: ReadonlyMap<string, Followed>;
  #spotChecksOwed = 0;
  #nextProbe: number | undefined;
  #probes = 0;
  #hasEnded = false;

  /** @param feeds Those that the task polls, kept up to date by it. */
  constructor(feeds: ReadonlyMap<string, Followed>) {
    this.#feeds = feeds;
  }

  get isOn(): boolean {
    return this.#probes > 0;
  }

  /** Takes note of a poll, before the feed's entry is changed. */
  polled(before: Followed, after: Followed, now: number): void {
    if (isFile(after.feed.url)) return;
    if (after.fault) {
      this.#nextProbe ??= now + (PROBE_WAITS[0] ?? LONGEST_WAIT);
      const isNew = !before.fault && before.lastSuccess !== undefined;
      if (isNew && mayBeNetwork(after)) this.#spotChecksOwed += SPOT_CHECKS;
    } else if (before.fault && !this.#hasEnded) {
      this.#hasEnded = this.#suspects().some(([, { feed }]) => feed.url === after.feed.url);
    }
  }

  /** The feeds that are to be polled now, ahead of their time. */
  hurried(now: number): Entry[] {
    const isIdle = ([, { due, barredUntil = 0 }]: Entry) => due > now && barredUntil <= now;
    const longestUnasked = (entries: Entry[]) =>
      entries.filter(isIdle).sort(([, a], [, b]) => (a.lastPoll ?? 0) - (b.lastPoll ?? 0));

    if (this.#hasEnded) {
      this.#hasEnded = false;
      this.#spotChecksOwed = 0;
      this.#probes = 0;
      this.#nextProbe = undefined;
      return this.#web().filter((entry) => entry[1].fault && isIdle(entry));
    }
    const owed = this.#spotChecksOwed;
    this.#spotChecksOwed = 0;
    // An interval that the operator set may be all that the server allows.
    const healthy = owed > 0 ? this.#web().filter(([, { fault, feed }]) => !fault && !feed.every) : [];
    const spotChecks = longestUnasked(healthy).slice(0, owed);
    // A probe that is further off than any wait was planned before the clock stepped back.
    if (this.#nextProbe === undefined || (now < this.#nextProbe && this.#nextProbe - now <= LONGEST_WAIT)) {
      return spotChecks;
    }

    const suspects = this.#suspects();
    this.#probes = suspects.length > 0 ? this.#probes + 1 : 0;
    this.#nextProbe = this.isOn ? now + (PROBE_WAITS[this.#probes] ?? LONGEST_WAIT) : undefined;
    // The feed that worked last is the likeliest to work again. The others take turns, in case it does not.
    const inTurn = longestUnasked(suspects);
    const [likeliest] = inTurn.toSorted(([, a], [, b]) => (b.lastSuccess ?? 0) - (a.lastSuccess ?? 0));
    return [...spotChecks, ...new Set([likeliest, inTurn[0]].filter((entry) => entry !== undefined))];
  }

  /** The failing feeds, if so many fail, and in such a way, that the network may be to blame. */
  #suspects(): Entry[] {
    const web = this.#web();
    if (web.some(([, { fault }]) => !fault)) {
      const silent = web.filter(([, { fault }]) => SILENT.has(fault?.problem));
      return silent.length * 2 >= web.length ? silent : [];
    }
    // A proxy or a sign-in page may give any status, but several sites do not all fail by themselves.
    const hosts = new Set(web.map(([, { feed }]) => URL.parse(feed.url)?.host));
    return web.filter(([, followed]) => hosts.size > 1 || mayBeNetwork(followed));
  }

  #web(): Entry[] {
    return [...this.#feeds].filter(([, { feed }]) => !isFile(feed.url));
  }
}

function mayBeNetwork({ fault }: Followed): boolean {
  return SILENT.has(fault?.problem) || DIVERTED.has(fault?.problem);
}

import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { type HttpClient, type Reach, ROBOT_NAME } from '../../libs/platform/http/index.ts';
import { FetchFailure, refusalOf, toFetchFailure } from '../../libs/sources/fetching/index.ts';

/** The package's own types describe a default export that it does not have. */
const parseRobots: (url: string, text: string) => Robots = createRequire(import.meta.url)('robots-parser');

interface Robots {
  isAllowed(url: string, robot: string): boolean | undefined;
  getCrawlDelay(robot: string): number | undefined;
}

/** RFC 9309 has a robots.txt kept for a day at most, and read up to 500 KiB at least. */
const ROBOTS_KEPT = 86_400_000;
const ROBOTS_SIZE = { bytes: 2_000_000, setting: 'the limit for a robots.txt' };
/** A longer `Crawl-delay` is meant for crawls of a whole site, and would keep a day's news waiting. */
const LONGEST_CRAWL_DELAY = 10_000;
/** How long a site is left alone when it is down, or asks for fewer requests and names no time. */
const PAUSE = 5 * 60_000;
/** A site that gave no answer to this many pages in a row is down. */
const MOST_SILENCES = 3;
/** The least recently used of any more are forgotten. */
const MOST_SITES = 5000;

/** Its times are those of `performance.now()`, which no change of the clock moves. */
interface Site {
  robots: Promise<Robots>;
  expires: number;
  nextStart: number;
  pausedUntil: number;
  silences: number;
}

export class Disallowed extends FetchFailure {
  constructor() {
    super('blocked', 'robots.txt does not allow it');
  }
}

/** What each site allows and can bear: its robots.txt, and whether it is to be left alone for now. */
export class Sites {
  readonly #http: HttpClient;
  readonly #sites = new Map<string, Site>();
  /** The hosts whose feeds answered with a `Retry-After`, and its end. */
  readonly #barred = new Map<string, number>();

  constructor(http: HttpClient) {
    this.#http = http;
  }

  /** Leaves a host's pages alone, and its robots.txt too, for so many milliseconds. */
  bar(host: string, wait: number): void {
    this.#barred.set(host, performance.now() + wait);
  }

  /** Throws a `FetchFailure` unless the page may be requested. */
  async check(url: URL, reach: Reach): Promise<void> {
    requirePassed(this.#barred.get(url.host) ?? 0);
    const site = this.#site(url, reach);
    if (!(await site.robots).isAllowed(url.href, ROBOT_NAME)) throw new Disallowed();
    requirePassed(site.pausedUntil);
  }

  /** Runs a request for a page in its turn, if it is allowed, and learns from how it ends. */
  async visit<T>(url: URL, reach: Reach, signal: AbortSignal, request: () => Promise<T>): Promise<T> {
    await this.check(url, reach);
    const site = this.#site(url, reach);
    const delay = ((await site.robots).getCrawlDelay(ROBOT_NAME) ?? 0) * 1000;
    const wait = Math.max(0, site.nextStart - performance.now());
    site.nextStart = performance.now() + wait + Math.min(delay, LONGEST_CRAWL_DELAY);
    if (wait > 0) await sleep(wait, undefined, { signal });
    try {
      const result = await request();
      site.silences = 0;
      return result;
    } catch (error) {
      const failure = toFetchFailure(error);
      const { problem, retryAfter } = failure;
      site.silences = problem === 'timeout' ? site.silences + 1 : 0;
      if (retryAfter !== undefined || problem === 'throttled' || site.silences >= MOST_SILENCES) {
        site.pausedUntil = performance.now() + Math.min(retryAfter ?? PAUSE, ROBOTS_KEPT);
      }
      throw failure;
    }
  }

  #site({ origin }: URL, reach: Reach): Site {
    const key = `${origin} ${reach}`;
    const known = this.#sites.get(key);
    const site = known && known.expires > performance.now() ? known : this.#meet(origin, reach);
    this.#sites.delete(key);
    this.#sites.set(key, site);
    const [oldest] = this.#sites.keys();
    if (oldest && this.#sites.size > MOST_SITES) this.#sites.delete(oldest);
    return site;
  }

  #meet(origin: string, reach: Reach): Site {
    const robots = this.#readRobots(`${origin}/robots.txt`, reach);
    const site = {
      robots,
      expires: performance.now() + ROBOTS_KEPT,
      nextStart: 0,
      pausedUntil: 0,
      silences: 0,
    };
    robots.catch(() => {
      site.expires = performance.now() + PAUSE;
    });
    return site;
  }

  /** As RFC 9309 has it: a site with no robots.txt allows everything; one that cannot serve it, nothing. */
  async #readRobots(url: string, reach: Reach): Promise<Robots> {
    try {
      const response = await this.#http.get(url, { size: ROBOTS_SIZE, reach });
      if (response.status >= 500 || response.status === 429) throw refusalOf(response);
      return parseRobots(url, new TextDecoder().decode(response.body));
    } catch (error) {
      const { problem, message } = toFetchFailure(error);
      throw new FetchFailure(problem, `robots.txt cannot be read: ${message}`, PAUSE);
    }
  }
}

function requirePassed(time: number): void {
  const pause = time - performance.now();
  if (pause > 0) throw new FetchFailure('throttled', 'the site is being left alone for now', pause);
}

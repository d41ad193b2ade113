import type { Log, Telemetry } from '../../libs/platform/telemetry/index.ts';
import { maskedAddress } from '../../libs/sources/keys/index.ts';
import { type FeedArticle, ITEM_OUTCOMES, type PollChanges, withoutKeys } from './changes.ts';
import { type Followed, statusOf } from './followed.ts';
import { createMetrics, type PageOutcome } from './metrics.ts';
import type { PollRequest, PollResult } from './poll.ts';

/** When the network is down every feed fails at once, and a few warnings a minute say enough. */
const WARNINGS_A_MINUTE = 10;
/** A task that has not ticked for this long has gone to another process, and its feeds with it. */
const TASK_SILENCE = 30_000;

/** Turns what has been committed into logs and metrics. */
export class Reporter {
  readonly #log: Log;
  readonly #metrics: ReturnType<typeof createMetrics>;
  readonly #tasks = new Map<number, { feeds: ReadonlyMap<string, Followed>; at: number }>();
  #warnings = { minute: 0, count: 0 };

  constructor({ log, metrics }: Telemetry) {
    this.#log = log;
    this.#metrics = createMetrics(metrics, () => this.#feeds());
  }

  taskTicked(partition: number, feeds: ReadonlyMap<string, Followed>): void {
    this.#tasks.set(partition, { feeds, at: performance.now() });
  }

  /** A line while every feed that this process polls is failing. It names none: anyone may read it. */
  problems(): string[] {
    const faults = this.#feeds().map(({ fault }) => fault?.problem);
    if (faults.length === 0 || faults.includes(undefined)) return [];
    const kinds = [...new Set(faults)].map(
      (kind) => `${faults.filter((other) => other === kind).length} ${kind}`,
    );
    return [`no feed can be read (${kinds.join(', ')}); \`crosswire feeds list\` shows why`];
  }

  pollStarted({ due }: PollRequest): void {
    this.#metrics.lateness.observe(Math.max(0, Date.now() - due) / 1000);
  }

  pollSucceeded(
    before: Followed,
    after: Followed,
    { feed, took }: PollResult,
    counts?: PollChanges['counts'],
  ): void {
    this.#metrics.polls.inc({ outcome: feed ? 'changed' : 'unchanged' });
    this.#metrics.duration.observe(took / 1000);
    for (const outcome of ITEM_OUTCOMES) this.#metrics.items.inc({ outcome }, counts?.[outcome] ?? 0);
    const url = maskedAddress(before.feed.url);
    if (before.fault) this.#log.info({ feed: url }, `${url} works again`);
    if (after.moved && after.moved.url !== before.moved?.url) {
      this.#log.info({ feed: url }, `${url} is now read from ${statusOf(after)?.movedTo}`);
    }
  }

  /** Warns of a fault when it is new, and not again at every retry. */
  pollFailed(after: Followed, isNew: boolean): void {
    const { problem, error } = after.fault ?? {};
    this.#metrics.polls.inc({ outcome: problem });
    if (isNew) this.#warn(after, `${error}`);
  }

  barred(followed: Followed): void {
    this.#warn(
      followed,
      `not polled, as the site asked us to wait until ${new Date(followed.due).toISOString()}`,
    );
  }

  pageEnded(outcome: PageOutcome, article: FeedArticle, why?: string): void {
    const { url } = withoutKeys(article);
    this.#metrics.pages.inc({ outcome });
    if (why) this.#log.debug({ page: url, outcome }, `${url} keeps its feed's text: ${why}`);
  }

  #feeds(): Followed[] {
    return [...this.#tasks.values()].flatMap(({ feeds, at }) =>
      performance.now() - at < TASK_SILENCE ? [...feeds.values()] : [],
    );
  }

  #warn({ feed, fault }: Followed, message: string): void {
    const minute = Math.floor(performance.now() / 60_000);
    const count = this.#warnings.minute === minute ? this.#warnings.count + 1 : 1;
    this.#warnings = { minute, count };
    const url = maskedAddress(feed.url);
    this.#log[count <= WARNINGS_A_MINUTE ? 'warn' : 'debug'](
      { feed: url, problem: fault?.problem },
      `${url}: ${message}`,
    );
    if (count === WARNINGS_A_MINUTE + 1)
      this.#log.warn('more feeds are failing; `crosswire feeds list` shows them all');
  }
}

import { topics } from '../../libs/events/index.ts';
import { type Reach, withPorts } from '../../libs/platform/http/index.ts';
import { fitsItem } from '../../libs/sources/feeds/index.ts';
import { toFetchFailure } from '../../libs/sources/fetching/index.ts';
import type { EffectResult, Task } from '../../libs/stream/index.ts';
import type { Table } from '../../libs/stream/state/index.ts';
import { type Change, type FeedArticle, withoutKeys } from './changes.ts';
import { type PageRequest, type PageText, page } from './page.ts';
import { RecentPages } from './recent-pages.ts';
import type { Reporter } from './reporter.ts';
import type { IngestSettings } from './settings.ts';
import { Disallowed } from './sites.ts';

/** The waits before a page that failed for a passing reason is tried again. */
const RETRIES = [60_000, 10 * 60_000, 60 * 60_000];
/** While no feed can be reached, a page waits this long, and its tries are not counted. */
const OUTAGE_WAIT = 5 * 60_000;
const PASSING = new Set(['unreachable', 'timeout', 'throttled', 'server-error']);

/** Articles that went out with their feed's text, and go out again when their page has been read. */
export class FullText {
  readonly #task: Task;
  readonly #settings: IngestSettings;
  readonly #reporter: Reporter;
  readonly #waiting: Table<FeedArticle>;
  readonly #recent = new RecentPages();

  constructor(task: Task, settings: IngestSettings, reporter: Reporter) {
    this.#task = task;
    this.#settings = settings;
    this.#reporter = reporter;
    this.#waiting = task.state.table('awaiting-page');
  }

  /** Asks for the pages of a poll's changes, which come oldest first. */
  ask(feedId: string, changes: readonly Change[], reach: Reach): void {
    if (!this.#settings.fullText.enabled || changes.length === 0) return;
    const queue = new Map(this.#waiting.entries({ prefix: `${feedId}/` }));
    const asked = new Set<string>();
    for (const { article, wantsPage } of changes) {
      const key = `${feedId}/${article.id}`;
      // A page that is on its way must not bring back a headline that has been edited since.
      if (!wantsPage && !queue.has(key)) continue;
      queue.set(key, article);
      asked.add(key);
    }
    const newestFirst = [...queue]
      .reverse()
      .sort(([, a], [, b]) => Date.parse(b.published) - Date.parse(a.published));
    newestFirst.forEach(([key, article], rank) => {
      if (rank >= this.#settings.fullText.backlog) {
        if (this.#waiting.has(key)) this.#drop(key);
        this.#task.afterCommit(() =>
          this.#reporter.pageEnded('dropped', article, 'too many wait (fullText.backlog)'),
        );
      } else if (asked.has(key) && article.url) {
        this.#waiting.set(key, article);
        this.#request(key, { url: article.url, reach, attempt: 0 });
      }
    });
  }

  receive(key: string, { request, outcome }: EffectResult<PageRequest, PageText>, isOutage: boolean): void {
    const article = this.#waiting.get(key);
    if (!article) return;
    const end = (how: Parameters<Reporter['pageEnded']>[0], why?: string) => {
      this.#waiting.delete(key);
      this.#task.afterCommit(() => this.#reporter.pageEnded(how, article, why));
    };

    if (!outcome.ok) {
      const failure = toFetchFailure(outcome.error);
      const wait = PASSING.has(failure.problem) ? RETRIES[request.attempt] : undefined;
      const asked = Math.min(failure.retryAfter ?? 0, this.#settings.polling.longestRetryAfter);
      // A request from version 1 of the state has addresses without their port.
      const reach = withPorts(request.reach, article.provenance?.feed ?? '');
      if (String(reach) !== String(request.reach)) this.#request(key, { ...request, reach });
      else if (isOutage && PASSING.has(failure.problem))
        this.#request(key, request, Math.max(OUTAGE_WAIT, asked));
      else if (wait !== undefined) {
        this.#request(key, { ...request, attempt: request.attempt + 1 }, Math.max(wait, asked));
      } else if (failure instanceof Disallowed) end('disallowed', failure.message);
      else end(failure.problem === 'blocked' ? 'blocked' : 'failed', failure.message);
    } else if (outcome.result.text.length <= (article.text?.length ?? 0)) {
      end('no-gain', 'it has no more text than the feed');
    } else if (
      outcome.result.text.length + (article.title?.length ?? 0) >
      this.#settings.limits.articleLength
    ) {
      end('failed', 'its text is too long (limits.articleLength)');
    } else if (this.#recent.cameForAnother(outcome.result, article)) {
      end('blocked', 'the same page came for the link of other news');
    } else if (!fitsItem(outcome.result, article)) {
      end('blocked', 'its text does not fit the headline');
    } else {
      const provenance = { ...article.provenance, text: 'page' as const };
      this.#task.emit(
        topics.articles,
        article.id,
        withoutKeys({ ...article, text: outcome.result.text, provenance }),
      );
      end('read');
    }
  }

  /** Gives up on the pages of one feed, or of all. */
  cancel(feedId?: string): void {
    for (const [key] of this.#waiting.entries({ prefix: feedId && `${feedId}/` })) this.#drop(key);
  }

  #request(key: string, request: PageRequest, wait?: number): void {
    const notBefore = wait && this.#task.now() + wait;
    this.#task.request(page, key, request, { lane: URL.parse(request.url)?.host, notBefore });
  }

  #drop(key: string): void {
    this.#waiting.delete(key);
    this.#task.cancel(page, key);
  }
}

import { isDeepStrictEqual } from 'node:util';
import { type Feed, fingerprint, topics } from '../../libs/events/index.ts';
import { toFetchFailure } from '../../libs/feed-fetch/index.ts';
import type { Table } from '../../libs/state/index.ts';
import { type EffectResult, type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import {
  type FeedState,
  type Followed,
  failed,
  isWorthReporting,
  nextRequest,
  stateOf,
  statusOf,
  succeeded,
} from './followed.ts';
import { FullText } from './full-text.ts';
import { newsOf } from './news.ts';
import { page } from './page.ts';
import { type PollRequest, type PollResult, poll } from './poll.ts';
import type { Reporter } from './reporter.ts';
import { SeenItems } from './seen-items.ts';
import type { IngestSettings } from './settings.ts';

export interface HandlerOptions {
  settings: IngestSettings;
  reporter: Reporter;
  once: boolean;
  only?: ReadonlySet<string>;
}

/** One task of the stage. Every feed that it polls has one poll requested at all times, under its key. */
export class IngestHandler implements Handler {
  readonly #task: Task;
  readonly #options: HandlerOptions;
  readonly #followed: Table<Followed>;
  readonly #seenItems: SeenItems;
  readonly #fullText: FullText;
  readonly #states = new Map<string, FeedState>();
  /** Feeds whose health has been reported since the task opened, or since their settings changed. */
  readonly #reported = new Set<string>();
  #resumed = false;

  constructor(task: Task, options: HandlerOptions) {
    this.#task = task;
    this.#options = options;
    this.#followed = task.state.table('feeds');
    this.#seenItems = new SeenItems(task.state);
    this.#fullText = new FullText(task, options.settings, options.reporter);
  }

  tick(): void {
    this.#options.reporter.taskTicked(this.#task.partition, this.#states);
    if (this.#resumed) return;
    this.#resumed = true;
    if (!this.#options.settings.fullText.enabled) this.#fullText.cancel();
    const now = this.#task.now();
    for (const [key, followed] of this.#followed.entries()) {
      // Whoever restarts the monitor may have mended what made a feed fail.
      const due = this.#options.once || followed.fault ? now : Math.max(now, followed.due);
      this.#schedule(key, followed, due);
    }
  }

  handle(inputs: readonly Input[]): void {
    for (const input of inputs) {
      if (isFrom(poll, input)) this.#polled(input.key, input.value);
      else if (isFrom(page, input)) this.#fullText.receive(input.key, input.value);
      else if (isFrom(topics.feeds, input) && input.key !== null) {
        if (input.value && !input.value.removed) this.#follow(input.key, input.value);
        else this.#unfollow(input.key);
      }
    }
  }

  #follow(key: string, feed: Feed): void {
    const before = this.#followed.get(key);
    if (isDeepStrictEqual(before?.feed, feed)) return;
    const now = this.#task.now();
    this.#reported.delete(key);
    const revived = before?.feed.added !== feed.added ? { fault: undefined } : {};
    this.#schedule(key, { ...before, ...revived, feed, due: now }, now);
  }

  #unfollow(key: string): void {
    if (!this.#followed.has(key)) return;
    this.#followed.delete(key);
    this.#states.delete(key);
    this.#reported.delete(key);
    this.#seenItems.forgetFeed(fingerprint(key));
    this.#fullText.cancel(fingerprint(key));
    this.#task.cancel(poll, key);
    this.#task.emit(topics.feedStatus, key, null);
  }

  #polled(key: string, { outcome }: EffectResult<PollRequest, PollResult>): void {
    const before = this.#followed.get(key);
    if (!before) return;
    const { settings, reporter, once } = this.#options;
    const now = this.#task.now();
    let after: Followed;

    if (outcome.ok) {
      const { result } = outcome;
      const { changes = [], counts } = result.feed
        ? newsOf(fingerprint(key), before.feed, result.feed, this.#seenItems, now)
        : {};
      for (const { article, reworded } of changes)
        if (reworded) this.#task.emit(topics.articles, article.id, article);
      this.#fullText.ask(fingerprint(key), changes, result.reach);
      after = succeeded(before, result, counts ? counts.new + counts.duplicate : 0, now, settings.polling);
      this.#task.afterCommit(() => reporter.pollSucceeded(before, result, counts));
    } else {
      after = failed(before, toFetchFailure(outcome.error), now, settings.polling);
      const news = !this.#reported.has(key) || before.fault?.problem !== after.fault?.problem;
      this.#task.afterCommit(() => reporter.pollFailed(after, news));
    }

    if (!this.#reported.has(key) || isWorthReporting(before, after)) {
      this.#task.emit(topics.feedStatus, key, statusOf(after) ?? null);
    }
    this.#reported.add(key);
    if (once) this.#keep(key, after);
    else this.#schedule(key, after, after.due);
  }

  #schedule(key: string, before: Followed, wanted: number): void {
    const followed = { ...before, due: Math.max(wanted, before.barredUntil ?? 0) };
    this.#keep(key, followed);
    if (stateOf(followed) === 'gone') return;
    if (this.#options.only?.has(followed.feed.url) === false) {
      this.#task.cancel(poll, key);
      return;
    }
    if (this.#options.once && followed.due > wanted)
      this.#task.afterCommit(() => this.#options.reporter.barred(followed));
    const request = nextRequest(followed);
    this.#task.request(poll, key, request, {
      notBefore: followed.due,
      lane: URL.parse(request.url)?.host || undefined,
    });
  }

  #keep(key: string, followed: Followed): void {
    this.#followed.set(key, followed);
    this.#states.set(key, stateOf(followed));
  }
}

import { isDeepStrictEqual } from 'node:util';
import { type Feed, fingerprint, topics } from '../../libs/events/index.ts';
import { statusKey } from '../../libs/sources/feed-list/index.ts';
import type { FeedItem } from '../../libs/sources/feeds/index.ts';
import { type FetchFailure, toFetchFailure } from '../../libs/sources/fetching/index.ts';
import { maskedAddress } from '../../libs/sources/keys/index.ts';
import { type EffectResult, type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import type { Table } from '../../libs/stream/state/index.ts';
import { changesOf, isFamiliar, withoutKeys } from './changes.ts';
import { ClockCheck } from './clock-check.ts';
import {
  type Followed,
  failed,
  isWorthReporting,
  nextRequest,
  onClock,
  statusOf,
  succeeded,
} from './followed.ts';
import { FullText } from './full-text.ts';
import { diversionOf } from './moves.ts';
import { Outage } from './outage.ts';
import { page } from './page.ts';
import { type PollRequest, type PollResult, poll } from './poll.ts';
import { RefusedItems } from './refused-items.ts';
import type { Reporter } from './reporter.ts';
import { SeenItems } from './seen-items.ts';
import type { IngestSettings } from './settings.ts';

export interface HandlerOptions {
  settings: IngestSettings;
  reporter: Reporter;
  once: boolean;
  only?: ReadonlySet<string>;
}

type Polled = Input<EffectResult<PollRequest, PollResult>>;

/** One task of the stage. Every feed that it polls has one poll requested at all times. */
export class IngestHandler implements Handler {
  readonly #task: Task;
  readonly #options: HandlerOptions;
  readonly #followed: Table<Followed>;
  readonly #seenItems: SeenItems;
  readonly #refusedItems: RefusedItems;
  readonly #fullText: FullText;
  /** The feeds that it polls, as they are stored. */
  readonly #polledFeeds = new Map<string, Followed>();
  readonly #outage = new Outage(this.#polledFeeds);
  readonly #clockCheck = new ClockCheck();
  /** Feeds whose health has been reported since the task opened, or since their settings changed. */
  readonly #reported = new Set<string>();
  /** The end of each host's `Retry-After`. Its feeds store it, and so it is known again after a restart. */
  readonly #barredHosts = new Map<string, number>();
  #lastTick: number | undefined;

  constructor(task: Task, options: HandlerOptions) {
    this.#task = task;
    this.#options = options;
    this.#followed = task.state.table('feeds');
    this.#seenItems = new SeenItems(task.state);
    this.#refusedItems = new RefusedItems(task.state);
    this.#fullText = new FullText(task, options.settings, options.reporter);
  }

  tick(): void {
    const { reporter, once } = this.#options;
    const now = this.#task.now();
    reporter.taskTicked(this.#task.partition, this.#polledFeeds);
    if (this.#lastTick === undefined) this.#resume(now);
    else if (!once) {
      if (now < this.#lastTick) this.#stepBack(now);
      for (const [key, followed] of this.#outage.hurried(now)) this.#schedule(key, followed, now);
    }
    this.#lastTick = now;
  }

  handle(inputs: readonly Input[]): void {
    this.#lastTick = Math.max(this.#lastTick ?? 0, this.#task.now());
    for (const input of inputs) {
      if (isFrom(poll, input)) this.#polled(input);
      else if (isFrom(page, input)) this.#fullText.receive(input.key, input.value, this.#outage.isOn);
      else if (isFrom(topics.feeds, input) && input.key !== null) {
        if (input.value && !input.value.removed) this.#follow(input.key, input.value);
        else this.#unfollow(input.key);
      }
    }
  }

  #resume(now: number): void {
    const { settings, once } = this.#options;
    if (!settings.fullText.enabled) this.#fullText.cancel();
    for (const [key, stored] of this.#followed.entries()) {
      const followed = onClock(stored.isKeyedByAddress ? this.#rekeyed(key, stored) : stored, now);
      // Whoever restarts the monitor may have mended what made a feed fail.
      this.#schedule(key, followed, once || followed.fault ? now : Math.max(now, followed.due));
    }
  }

  /** Moves a feed's poll and its status from under its whole address, which may hold a secret. */
  #rekeyed(key: string, { isKeyedByAddress: _, ...stored }: Followed): Followed {
    const safeKey = statusKey(stored.feed.url);
    if (safeKey !== key) {
      this.#task.cancel(poll, key);
      this.#task.emit(topics.feedStatus, key, null);
      this.#task.emit(topics.feedStatus, safeKey, statusOf(stored) ?? null);
    }
    return stored;
  }

  #stepBack(now: number): void {
    this.#barredHosts.clear();
    for (const [key, before] of this.#polledFeeds) {
      const followed = onClock(before, now);
      if (followed !== before) this.#schedule(key, followed, now);
    }
  }

  #follow(key: string, feed: Feed): void {
    const before = this.#followed.get(key);
    if (isDeepStrictEqual(before?.feed, feed)) return;
    const now = this.#task.now();
    this.#reported.delete(key);
    const revived = before?.feed.added !== feed.added ? { fault: undefined } : {};
    const reread =
      before?.feed.encoding !== feed.encoding || before?.feed.timeZone !== feed.timeZone
        ? { validators: undefined }
        : {};
    this.#schedule(
      key,
      { ...(before && onClock(before, now)), ...revived, ...reread, feed, due: now, scheduled: now },
      now,
    );
  }

  #unfollow(key: string): void {
    const url = this.#followed.get(key)?.feed.url;
    if (url === undefined) return;
    this.#followed.delete(key);
    this.#polledFeeds.delete(key);
    this.#reported.delete(key);
    this.#seenItems.forgetFeed(fingerprint(key));
    this.#refusedItems.forgetFeed(fingerprint(key));
    this.#fullText.cancel(fingerprint(key));
    this.#task.cancel(poll, statusKey(url));
    this.#task.emit(topics.feedStatus, statusKey(url), null);
  }

  #polled(input: Polled): void {
    const { request, outcome } = input.value;
    const { key } = request;
    const stored = this.#followed.get(key);
    if (!stored) return;
    const now = this.#task.now();
    const before = onClock(stored, now);
    const after = outcome.ok
      ? this.#answered(input, before, outcome.result)
      : this.#failed(key, before, toFetchFailure(outcome.error));

    if (!this.#reported.has(key) || isWorthReporting(before, after)) {
      this.#task.emit(topics.feedStatus, statusKey(after.feed.url), statusOf(after) ?? null);
    }
    this.#reported.add(key);
    this.#outage.polled(before, after, now);
    if (this.#options.once) this.#keep(key, after);
    else this.#schedule(key, after, after.due);
    if (!outcome.ok && after.barredUntil) this.#barHost(after, after.barredUntil);
  }

  /** A server that asks for silence means all its feeds. */
  #barHost(asked: Followed, until: number): void {
    const host = hostOf(asked);
    this.#barredHosts.set(host, Math.max(until, this.#barredHosts.get(host) ?? 0));
    for (const [key, other] of this.#polledFeeds) {
      if (hostOf(other) !== host || (other.barredUntil ?? 0) >= until) continue;
      if (this.#options.once && this.#reported.has(key)) this.#keep(key, { ...other, barredUntil: until });
      else this.#schedule(key, other, other.due);
    }
  }

  #answered(input: Polled, before: Followed, result: PollResult): Followed {
    const { settings, reporter } = this.#options;
    const { key } = input.value.request;
    const feedId = fingerprint(key);
    const now = this.#task.now();
    const known = result.feed ? this.#seenItems.of(feedId) : new Map();
    const familiar = !result.feed || isFamiliar(result.feed, before.title, known);
    const diversion = diversionOf(before, result, familiar);
    if (diversion) return this.#failed(key, before, diversion);

    const { feed, lastSuccess } = before;
    const seen = this.#clockCheck.timeOf(result, now);
    const polling = { feedId, feed, known, firstPoll: lastSuccess === undefined, now: seen };
    const { changes = [], counts } = result.feed ? changesOf(result.feed, polling, this.#seenItems) : {};
    for (const { article, reworded } of changes)
      if (reworded) this.#task.emit(topics.articles, article.id, withoutKeys(article));
    this.#fullText.ask(feedId, changes, result.reach);
    if (result.feed) this.#refuse(input, feed, result.feed.items);

    const newItems = counts ? counts.new + counts.duplicate : 0;
    const after = succeeded(before, result, { newItems, familiar }, now, settings.polling);
    this.#task.afterCommit(() => reporter.pollSucceeded(before, after, result, counts));
    return after;
  }

  #refuse(input: Polled, { url }: Feed, listed: readonly FeedItem[]): void {
    const shown = maskedAddress(url);
    for (const { cause, items } of this.#refusedItems.newAmong(
      fingerprint(input.value.request.key),
      listed,
    )) {
      const articles = items.map(({ article }) =>
        withoutKeys({ ...article, readFrom: article.provenance?.feed, provenance: { feed: url } }),
      );
      const part = { key: shown, value: articles.length > 1 ? articles : articles[0] };
      this.#task.reject(input, `${shown}: ${cause}`, part);
    }
  }

  #failed(key: string, before: Followed, failure: FetchFailure): Followed {
    const { settings, reporter } = this.#options;
    const after = failed(before, failure, this.#task.now(), settings.polling);
    const isNew = !this.#reported.has(key) || before.fault?.problem !== after.fault?.problem;
    this.#task.afterCommit(() => reporter.pollFailed(after, isNew));
    return after;
  }

  #schedule(key: string, before: Followed, wanted: number): void {
    const { only, once, reporter } = this.#options;
    const host = hostOf(before);
    const bar = Math.max(before.barredUntil ?? 0, this.#barredHosts.get(host) ?? 0);
    const barredUntil = bar > this.#task.now() ? bar : undefined;
    if (barredUntil) this.#barredHosts.set(host, barredUntil);
    else this.#barredHosts.delete(host);
    const followed = this.#keep(key, { ...before, barredUntil, due: Math.max(wanted, bar) });
    const id = statusKey(followed.feed.url);
    if (only?.has(followed.feed.url) === false) {
      this.#polledFeeds.delete(key);
      this.#task.cancel(poll, id);
      return;
    }
    if (once && followed.due > wanted) this.#task.afterCommit(() => reporter.barred(followed));
    const request = nextRequest(key, followed);
    this.#task.request(poll, id, request, {
      notBefore: followed.due,
      lane: URL.parse(request.url)?.host || undefined,
    });
  }

  #keep(key: string, changed: Followed): Followed {
    const followed = { ...changed, scheduled: this.#task.now() };
    this.#followed.set(key, followed);
    this.#polledFeeds.set(key, followed);
    return followed;
  }
}

const hostOf = ({ feed, moved }: Followed) => URL.parse(moved?.url ?? feed.url)?.host ?? '';

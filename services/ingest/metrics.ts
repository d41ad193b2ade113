import type { Registry } from 'prom-client';
import { FEED_PROBLEMS } from '../../libs/events/index.ts';
import { UNDETERMINED } from '../../libs/language/tags/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';
import { ITEM_OUTCOMES } from './changes.ts';
import { type FeedState, type Followed, stateOf } from './followed.ts';

const FEED_STATES: readonly FeedState[] = ['waiting', 'ok', 'failing', 'gone'];
const PAGE_OUTCOMES = ['read', 'no-gain', 'disallowed', 'blocked', 'failed', 'dropped'] as const;
export type PageOutcome = (typeof PAGE_OUTCOMES)[number];

/** A feed may declare any language. Beyond those with the most feeds, they count as `other`. */
const MOST_LANGUAGES = 50;

function byLanguage(feeds: readonly Followed[]): [lang: string, feeds: Followed[]][] {
  const all = [...groupBy(feeds, ({ feed, declaredLang }) => feed.lang ?? declaredLang ?? UNDETERMINED)];
  all.sort(([, a], [, b]) => b.length - a.length);
  return [...all.slice(0, MOST_LANGUAGES), ['other', all.slice(MOST_LANGUAGES).flatMap(([, own]) => own)]];
}

/** `polled` gives the feeds that this process polls. */
export function createMetrics(registry: Registry, polled: () => Followed[]) {
  const { counter, gauge, histogram } = metricsIn(registry);
  gauge('crosswire_feeds', 'Feeds that this process polls, by their health.', ['state'], (feeds) => {
    for (const state of FEED_STATES) feeds.set({ state }, 0);
    for (const feed of polled()) feeds.inc({ state: stateOf(feed) });
  });
  gauge('crosswire_language_feeds', 'Those feeds by language too.', ['lang', 'state'], (feeds) => {
    feeds.reset();
    for (const [lang, own] of byLanguage(polled()))
      for (const state of FEED_STATES)
        feeds.set({ lang, state }, own.filter((feed) => stateOf(feed) === state).length);
  });
  gauge(
    'crosswire_language_last_item_seconds',
    "When a language's feeds last had a new item, as a Unix time; 0 if never.",
    ['lang'],
    (times) => {
      times.reset();
      for (const [lang, own] of byLanguage(polled()))
        times.set({ lang }, own.reduce((last, { lastNewItem = 0 }) => Math.max(last, lastNewItem), 0) / 1000);
    },
  );
  return {
    polls: counter('crosswire_feed_polls_total', 'Polls, by how they ended.', {
      outcome: ['changed', 'unchanged', ...FEED_PROBLEMS],
    }),
    items: counter('crosswire_feed_items_total', 'Items of feeds that were not known as they are.', {
      outcome: ITEM_OUTCOMES,
    }),
    pages: counter('crosswire_pages_total', "Articles' pages, by what came of them.", {
      outcome: PAGE_OUTCOMES,
    }),
    lateness: histogram(
      'crosswire_feed_poll_lateness_seconds',
      'How long after its due time a poll began.',
      [0.1, 0.5, 2, 10, 60, 300],
    ),
    duration: histogram(
      'crosswire_feed_poll_duration_seconds',
      'How long a successful poll took, parsing included.',
      [0.1, 0.3, 1, 3, 10, 30],
    ),
  };
}

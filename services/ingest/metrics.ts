import type { Registry } from 'prom-client';
import { FEED_PROBLEMS } from '../../libs/events/index.ts';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';
import { ITEM_OUTCOMES } from './changes.ts';
import type { FeedState } from './followed.ts';

const FEED_STATES: readonly FeedState[] = ['waiting', 'ok', 'failing', 'gone'];
const PAGE_OUTCOMES = ['read', 'no-gain', 'disallowed', 'blocked', 'failed', 'dropped'] as const;
export type PageOutcome = (typeof PAGE_OUTCOMES)[number];

/** `states` gives the state of each feed that this process polls. */
export function createMetrics(registry: Registry, states: () => FeedState[]) {
  const { counter, gauge, histogram } = metricsIn(registry);
  gauge('crosswire_feeds', 'Feeds that this process polls, by their health.', ['state'], (feeds) => {
    for (const state of FEED_STATES) feeds.set({ state }, 0);
    for (const state of states()) feeds.inc({ state });
  });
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

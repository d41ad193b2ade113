import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import { FEED_PROBLEMS } from '../../libs/events/index.ts';
import { ITEM_OUTCOMES } from './changes.ts';
import type { FeedState } from './followed.ts';

const FEED_STATES: readonly FeedState[] = ['waiting', 'ok', 'failing', 'gone'];
const PAGE_OUTCOMES = ['read', 'no-gain', 'disallowed', 'blocked', 'failed', 'dropped'] as const;
export type PageOutcome = (typeof PAGE_OUTCOMES)[number];

/** `states` gives the state of each feed that this process polls. */
export function createMetrics(registry: Registry, states: () => FeedState[]) {
  const registers = [registry];
  const byOutcome = (name: string, help: string, outcomes: readonly string[]) => {
    const counter = new Counter({ name, help, labelNames: ['outcome'], registers });
    for (const outcome of outcomes) counter.inc({ outcome }, 0);
    return counter;
  };
  return {
    feeds: new Gauge({
      name: 'crosswire_feeds',
      help: 'Feeds that this process polls, by their health.',
      labelNames: ['state'],
      registers,
      collect() {
        for (const state of FEED_STATES) this.set({ state }, 0);
        for (const state of states()) this.inc({ state });
      },
    }),
    polls: byOutcome('crosswire_feed_polls_total', 'Polls, by how they ended.', [
      'changed',
      'unchanged',
      ...FEED_PROBLEMS,
    ]),
    items: byOutcome(
      'crosswire_feed_items_total',
      'Items of feeds that were not known as they are.',
      ITEM_OUTCOMES,
    ),
    pages: byOutcome('crosswire_pages_total', "Articles' pages, by what came of them.", PAGE_OUTCOMES),
    lateness: new Histogram({
      name: 'crosswire_feed_poll_lateness_seconds',
      help: 'How long after its due time a poll began.',
      buckets: [0.1, 0.5, 2, 10, 60, 300],
      registers,
    }),
    duration: new Histogram({
      name: 'crosswire_feed_poll_duration_seconds',
      help: 'How long a successful poll took, parsing included.',
      buckets: [0.1, 0.3, 1, 3, 10, 30],
      registers,
    }),
  };
}

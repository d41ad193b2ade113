import type { Gauge, Registry } from 'prom-client';
import { tally } from '../../../libs/platform/collections/index.ts';
import { metricsIn } from '../../../libs/platform/telemetry/index.ts';
import type { Audience } from '../documents/index.ts';
import { CachedRead } from '../http/cached-read.ts';
import type { ReadModel } from '../model/index.ts';
import type { Row } from './rows.ts';
import { Wall } from './wall.ts';

const HOUR = 3_600_000;
/** Of each filter. */
const MOST_CHOICES = 50;
const FILTERS = { lang: 'languages', topic: 'topic', country: 'countries', tag: 'tags' } as const;

/** Words are labels of one series and numbers are values of others, so that a story's growth begins no new series. */
export function addWallMetrics(registry: Registry, model: ReadModel, audience: Audience): void {
  const wall = new Wall(model, audience);
  const reading = new CachedRead(() => wall.rows());

  function gauge(
    name: string,
    help: string,
    labels: string[],
    fill: (gauge: Gauge, rows: Row[]) => void,
  ): void {
    metricsIn(registry).gauge(name, help, labels, async (made) => {
      const rows = await reading.get();
      made.reset();
      fill(made, rows);
    });
  }

  function byStory(name: string, help: string, measure: (row: Row) => number): void {
    gauge(name, help, ['story'], (made, rows) => {
      for (const row of rows) made.set({ story: row.labels.story }, measure(row));
    });
  }

  gauge(
    'crosswire_wall_story_rank',
    'The place of each story of the wall, from 1.',
    ['story', 'title', 'summary', 'link', ...Object.values(FILTERS)],
    (made, rows) => {
      for (const [place, { labels }] of rows.entries()) made.set(labels, place + 1);
    },
  );
  byStory('crosswire_wall_story_publishers', 'Its independent publishers.', ({ joined }) => joined.length);
  byStory(
    'crosswire_wall_story_new_publishers',
    'Those that first reported it in the last hour.',
    ({ joined }) => joined.filter((time) => time > Date.now() - HOUR).length,
  );
  byStory(
    'crosswire_wall_story_opened_seconds',
    'The date of its first article, as a Unix time.',
    ({ opened }) => opened / 1000,
  );
  gauge(
    'crosswire_wall_story_only',
    'A quote that only one of its languages has.',
    ['story', 'lang', 'quote'],
    (made, rows) => {
      for (const {
        labels: { story },
        only,
      } of rows)
        for (const claim of only) made.set({ story, ...claim }, 1);
    },
  );
  gauge(
    'crosswire_wall_choices',
    "The wall's stories by each value of each filter.",
    ['filter', 'choice'],
    (made, rows) => {
      for (const [filter, label] of Object.entries(FILTERS)) {
        const counts = tally(rows.flatMap(({ labels }) => labels[label].split(',').filter(Boolean)));
        const commonest = [...counts].sort(([, a], [, b]) => b - a).slice(0, MOST_CHOICES);
        for (const [choice, count] of commonest) made.set({ filter, choice }, count);
      }
    },
  );
}

import { bars, chart, dashboardOf, figure, inRange, metric, perMinute } from './panels.mjs';
import { blindSpots, feedHealth, filters, onlyInOne, topStories } from './wall.mjs';

const openStories = `max(${metric('stories_open')})`;

export const newsroom = dashboardOf({
  name: 'newsroom',
  about: 'What is in the news, in which languages, and what yours are missing.',
  from: 'now-6h',
  variables: filters,
  rows: {
    Now: [
      figure({ title: 'Open stories', about: 'Stories that can still grow.', expr: openStories }),
      figure({
        title: 'Across languages',
        about: 'The share of open stories with articles in two or more languages.',
        unit: 'percentunit',
        expr: `max(${metric('stories_open_multilingual')}) / (${openStories} > 0)`,
      }),
      figure({
        title: 'New stories',
        about: 'Those that reached a second publisher in the time shown, unless by old articles.',
        expr: inRange(metric('stories_new_total')),
      }),
      figure({
        title: 'Articles',
        about: 'New and edited, in the time shown.',
        expr: inRange(metric('articles_total')),
      }),
      figure({
        title: 'Alerts',
        about: 'In the time shown, without those that old articles caused.',
        expr: inRange(metric('alerts_total', 'backfill="false"')),
      }),
      figure({
        title: 'Feeds answering',
        about: 'A story may seem absent from a language whose feeds are down.',
        unit: 'percentunit',
        expr: `sum(${metric('feeds', 'state="ok"')}) / (sum(${metric('feeds')}) > 0)`,
        colour: 'red',
        colours: [
          [0.5, 'orange'],
          [0.75, 'green'],
        ],
      }),
      topStories,
      onlyInOne,
      blindSpots,
      feedHealth,
    ],
    'Over time': [
      chart({
        title: 'New stories a minute',
        about: 'Stories that fresh news gave a second publisher, and any that reached a second language.',
        span: 12,
        series: {
          new: perMinute(metric('stories_new_total')),
          'reached a second language': perMinute(metric('stories_multilingual_total')),
        },
      }),
      chart({
        title: 'Alerts a minute',
        about: 'By rule, without those that old articles caused.',
        span: 12,
        stacked: true,
        series: { '{{rule}}': perMinute(metric('alerts_total', 'backfill="false"'), 'rule') },
      }),
    ],
    Languages: [
      chart({
        title: 'Articles a minute',
        about: 'New and edited, by language.',
        stacked: true,
        series: { '{{lang}}': perMinute(metric('articles_total'), 'lang') },
      }),
      bars({
        title: 'Articles by language',
        about: 'The twelve largest in the time shown.',
        label: 'lang',
        expr: `topk(12, ${inRange(metric('articles_total'), 'lang')} > 0)`,
      }),
      bars({
        title: 'Claims by verdict',
        about: 'Shared between languages, only in some, or unsure; in the time shown.',
        label: 'verdict',
        expr: inRange(metric('claims_total'), 'verdict'),
      }),
    ],
  },
});

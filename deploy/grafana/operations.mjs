import { chart, dashboardOf, figure, inRange, metric, perMinute, perSecond, quantile } from './panels.mjs';

const goodAtZero = (warning, critical) => ({
  colour: 'green',
  colours: [
    [warning, 'orange'],
    [critical, 'red'],
  ],
});

const countsBy = (label, name, title, about) =>
  chart({ title, about, stacked: true, series: { [`{{${label}}}`]: perMinute(metric(name), label) } });

const overview = [
  figure({
    title: 'Stages running',
    about: 'Of five: ingest, embed, cluster, summarizer and alerter.',
    expr: `sum(max by (stage) (${metric('stage_active')})) or vector(0)`,
    colour: 'red',
    colours: [[5, 'green']],
  }),
  figure({
    title: 'Articles, last 15 minutes',
    about: 'Those that came as far as the cluster stage.',
    expr: `round(sum(increase(${metric('cluster_articles_total')}[15m])))`,
    colour: 'orange',
    colours: [[1, 'green']],
  }),
  figure({
    title: 'Largest lag',
    about: 'The input records that wait for the stage that is furthest behind.',
    expr: `max(${metric('stage_lag_records')})`,
    ...goodAtZero(1000, 10_000),
  }),
  figure({
    title: 'Feeds down',
    about: '"crosswire feeds list" gives the error of each.',
    expr: `sum(${metric('feeds', 'state=~"failing|gone"')})`,
    ...goodAtZero(1, 20),
  }),
  figure({
    title: 'Dead letters',
    about: 'In the time shown. "crosswire tail dead-letters --no-follow" gives their causes.',
    expr: inRange(metric('dead_letters_total')),
    ...goodAtZero(1, 100),
  }),
  figure({
    title: 'Faults firing',
    about: "Of crosswire's rules in Prometheus.",
    expr: 'count(ALERTS{job="$job",alertstate="firing",severity=~"warning|critical"}) or vector(0)',
    ...goodAtZero(1, 3),
  }),
];

const pipeline = [
  chart({
    title: 'From fetch to summary',
    about: "A story's first revision is published at once. A later one waits up to `debounce`.",
    unit: 's',
    series: {
      '{{revision}}, median': quantile(0.5, 'revision_delay_seconds', 'revision'),
      '{{revision}}, 95th percentile': quantile(0.95, 'revision_delay_seconds', 'revision'),
    },
  }),
  chart({
    title: 'Lag',
    about: 'Input records that wait. Each copy of a stage reports the lag of all.',
    series: { '{{stage}}': `max by (stage) (${metric('stage_lag_records')})` },
  }),
  countsBy('stage', 'stage_records_total', 'Records a minute', 'Input records handled.'),
  chart({
    title: 'Errors a minute',
    about: 'Steps that failed, and records that were set aside.',
    series: {
      '{{stage}}: failed steps': perMinute(metric('stage_errors_total'), 'stage'),
      '{{stage}}: dead letters': perMinute(metric('dead_letters_total'), 'stage'),
    },
  }),
  chart({
    title: 'Stories a minute',
    about: 'How stories begin and end.',
    series: {
      opened: perMinute(metric('stories_opened_total')),
      merged: perMinute(metric('stories_merged_total')),
      split: perMinute(metric('stories_split_total')),
      closed: perMinute(metric('stories_closed_total')),
    },
  }),
  chart({
    title: 'Encoder speed',
    about: 'Articles a second: those that come, and those that one copy of embed encodes while it is busy.',
    series: {
      arriving: perSecond(metric('encoder_articles_total')),
      'while busy': `${perSecond(metric('encoder_articles_total'))} / (${perSecond(metric('encoder_seconds_total'))} > 0)`,
    },
  }),
];

const feeds = [
  chart({
    title: 'Feeds',
    about: 'By their health.',
    stacked: true,
    series: { '{{state}}': `sum by (state) (${metric('feeds')})` },
  }),
  countsBy('outcome', 'feed_polls_total', 'Polls a minute', 'By how they ended.'),
  countsBy('outcome', 'pages_total', 'Pages a minute', "Articles' pages, fetched for their full text."),
];

const outputs = [
  chart({
    title: 'Deliveries',
    about: 'Attempts a minute, and the alerts that wait. Empty until there is a destination.',
    series: {
      '{{destination}}: {{outcome}}': perMinute(metric('deliveries_total'), 'destination, outcome'),
      '{{destination}}: waiting': `max by (destination) (${metric('deliveries_waiting')})`,
    },
  }),
  countsBy('outcome', 'translations_total', 'Translations a minute', 'Quotes sent to the translator.'),
  countsBy('status', 'api_requests_total', 'Requests a minute', 'To the page and the API, by status.'),
];

const resources = [
  chart({
    title: 'Cores in use',
    about: 'By process.',
    series: { '{{component}} {{instance}}': perSecond(metric('cpu_seconds_total'), 'component, instance') },
  }),
  chart({
    title: 'Memory',
    about: 'Resident, by process.',
    unit: 'bytes',
    series: { '{{component}} {{instance}}': metric('memory_bytes') },
  }),
  chart({
    title: 'Data folder',
    about: 'The store. On Kafka, a cache of it.',
    unit: 'bytes',
    series: { '{{component}} {{instance}}': metric('store_bytes') },
  }),
];

const kafka = [
  chart({
    title: 'Outage',
    about: 'How long requests to the brokers have been failing. A process exits at kafka.outageLimit.',
    unit: 's',
    series: { '{{component}} {{instance}}': metric('kafka_outage_seconds') },
  }),
  chart({
    title: 'Tasks',
    about: 'A stage has one for each partition, or one in all. Fewer means that some have no owner.',
    series: { '{{stage}}': `sum by (stage) (${metric('kafka_tasks')})` },
  }),
  chart({
    title: 'Commit time',
    about: 'The 95th percentile.',
    unit: 's',
    series: { '{{stage}}': quantile(0.95, 'kafka_commit_seconds', 'stage') },
  }),
  chart({
    title: 'Interruptions a minute',
    about: 'Tasks that moved between copies, or began anew after an error.',
    series: {
      '{{stage}}: rebalances': perMinute(metric('kafka_rebalances_total'), 'stage'),
      '{{stage}}: restarts': perMinute(metric('kafka_task_restarts_total'), 'stage'),
    },
  }),
];

export const operations = dashboardOf({
  name: 'operations',
  about: 'Whether the news is flowing, and where it is held up if not.',
  from: 'now-3h',
  rows: {
    'Is the news flowing?': overview,
    Pipeline: pipeline,
    Feeds: feeds,
    Outputs: outputs,
    Resources: resources,
    'Kafka (empty when embedded)': kafka,
  },
});

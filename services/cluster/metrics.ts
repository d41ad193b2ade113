import { Counter, Gauge, type Registry } from 'prom-client';
import type { Assignment } from '../../libs/events/index.ts';
import { type Clusterer, OUTCOMES, type Outcome } from '../../libs/news/stories/index.ts';

/** A producer may give any tag. Languages beyond this many are counted as `other`. */
const MAX_LANGUAGES = 100;

export function createMetrics(registry: Registry, readers: readonly string[]) {
  const registers = [registry];
  const counter = (name: string, help: string) => new Counter({ name, help, registers });
  const opened = counter('crosswire_stories_opened_total', 'Stories that a new article opened.');
  const merged = counter('crosswire_stories_merged_total', 'Stories that ended as part of another.');
  const closed = counter('crosswire_stories_closed_total', 'Stories that ended after a quiet time.');
  const articles = new Counter({
    name: 'crosswire_cluster_articles_total',
    help: 'Articles that the cluster stage took, by what became of them.',
    labelNames: ['outcome'],
    registers,
  });
  for (const outcome of OUTCOMES) articles.inc({ outcome }, 0);
  const repeats = counter('crosswire_articles_repeated_total', 'Articles whose id and content were known.');
  const byLanguage = new Counter({
    name: 'crosswire_articles_total',
    help: 'New and edited articles, by language.',
    labelNames: ['lang'],
    registers,
  });
  const languages = new Set([...readers, 'other']);
  for (const lang of languages) byLanguage.inc({ lang }, 0);

  let watched: Clusterer | undefined;
  const gauge = (name: string, help: string, read: (counts: Clusterer['counts']) => number) =>
    new Gauge({
      name,
      help,
      registers,
      collect() {
        this.set(watched ? read(watched.counts) : 0);
      },
    });
  gauge('crosswire_stories_open', 'Stories that can still grow.', (counts) => counts.open);
  gauge(
    'crosswire_stories_open_multilingual',
    'Open stories with articles in two or more languages.',
    (counts) => counts.multilingual,
  );
  gauge(
    'crosswire_event_time_seconds',
    "How far the articles' dates have come, as a Unix time; 0 at first.",
    (counts) => counts.eventTime / 1000,
  );

  return {
    watch(clusterer: Clusterer): void {
      watched = clusterer;
    },
    countArticle(outcome: Outcome, lang: string): void {
      articles.inc({ outcome });
      if (outcome === 'opened') opened.inc();
      if (languages.size < MAX_LANGUAGES) languages.add(lang);
      if (outcome === 'repeated') repeats.inc();
      else byLanguage.inc({ lang: languages.has(lang) ? lang : 'other' });
    },
    countAssignment({ kind }: Assignment): void {
      if (kind === 'merged') merged.inc();
      if (kind === 'closed') closed.inc();
    },
  };
}

export type ClusterMetrics = ReturnType<typeof createMetrics>;

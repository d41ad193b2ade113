import type { Registry } from 'prom-client';
import type { Assignment } from '../../libs/events/index.ts';
import { type Clusterer, OUTCOMES, type Outcome } from '../../libs/news/stories/index.ts';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';

/** A producer may give any tag. Languages beyond this many are counted as `other`. */
const MAX_LANGUAGES = 100;

export function createMetrics(registry: Registry, readers: readonly string[]) {
  const { counter, measured } = metricsIn(registry);
  const opened = counter('crosswire_stories_opened_total', 'Stories that a new article opened.');
  const merged = counter('crosswire_stories_merged_total', 'Stories that ended as part of another.');
  const split = counter('crosswire_stories_split_total', 'Stories that began as a part of another.');
  const moved = counter(
    'crosswire_articles_moved_total',
    'Articles that left a story for another, by a split, a move or a take-out.',
  );
  const closed = counter('crosswire_stories_closed_total', 'Stories that ended after a quiet time.');
  const closedEarly = counter(
    'crosswire_stories_closed_early_total',
    'Stories that ended to keep within stories.maxOpenArticles.',
  );
  const articles = counter(
    'crosswire_cluster_articles_total',
    'Articles that the cluster stage took, by what became of them.',
    { outcome: OUTCOMES },
  );
  const repeats = counter('crosswire_articles_repeated_total', 'Articles whose id and content were known.');
  const languages = new Set([...readers, 'other']);
  const byLanguage = counter('crosswire_articles_total', 'New and edited articles, by language.', {
    lang: [...languages],
  });

  let watched: Clusterer | undefined;
  measured('crosswire_stories_open', 'Stories that can still grow.', () => watched?.counts.open ?? 0);
  measured('crosswire_articles_open', 'Articles in open stories.', () => watched?.counts.articles ?? 0);
  measured(
    'crosswire_stories_open_multilingual',
    'Open stories with articles in two or more languages.',
    () => watched?.counts.multilingual ?? 0,
  );
  measured(
    'crosswire_event_time_seconds',
    "How far the articles' dates have come, as a Unix time; 0 at first.",
    () => (watched?.counts.eventTime ?? 0) / 1000,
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
    countAssignment(assignment: Assignment): void {
      const { kind } = assignment;
      if (kind === 'merged') merged.inc();
      if (kind === 'split') split.inc();
      if (kind === 'removed') moved.inc();
      if (kind === 'closed') (assignment.early ? closedEarly : closed).inc();
    },
  };
}

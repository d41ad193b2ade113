import type { Registry } from 'prom-client';
import type { Attempt } from '../../libs/models/translators/index.ts';
import type { Revision } from '../../libs/news/revisions/index.ts';
import { metricsIn } from '../../libs/platform/telemetry/index.ts';

export function createMetrics(registry: Registry) {
  const { counter, histogram } = metricsIn(registry);
  const delay = histogram(
    'crosswire_revision_delay_seconds',
    "Time from an article's fetch to the revision that adds it: a story's first, or a later one.",
    [0.1, 0.25, 0.5, 1, 2.5, 5, 7.5, 10, 30, 60, 300, 1800],
    ['revision'],
  );
  for (const revision of ['first', 'later']) delay.zero({ revision });
  const revisions = counter('crosswire_revisions_total', 'Revisions of stories published.');
  const stories = counter('crosswire_stories_published_total', 'Stories that have had their first revision.');
  const fresh = counter(
    'crosswire_stories_new_total',
    'Stories that reached a second publisher, unless by backfill or by a split.',
  );
  const multilingual = counter(
    'crosswire_stories_multilingual_total',
    'Stories that have reached a second language.',
  );
  const claims = counter('crosswire_claims_total', 'Claims that were new or newly confirmed, by verdict.', {
    verdict: ['shared', 'only', 'unsure'],
  });
  const translations = counter('crosswire_translations_total', 'Quotes sent to the translator, by outcome.', {
    outcome: ['translated', 'refused', 'failed'],
  });

  return {
    countTranslations({ translations: answers, failure }: Attempt): void {
      translations.labels('translated').inc(answers.filter(Boolean).length);
      translations.labels('refused').inc(answers.filter((answer) => answer === null).length);
      if (failure) translations.labels('failed').inc();
    },
    sentencesEncoded: counter('crosswire_sentences_encoded_total', 'Sentences and clauses given vectors.'),
    countRevision({ story, added, judged, isNewStory }: Revision, now: number): void {
      const { revision, languages, changes } = story;
      revisions.inc();
      if (revision === 1) stories.inc();
      if (isNewStory) fresh.inc();
      if (languages.length > 1 && languages.length - changes.languagesJoined.length <= 1) multilingual.inc();
      for (const { part, seen } of added) {
        // An article that came from another story was summarized there.
        if (part.reason.from !== undefined) continue;
        delay.labels(revision === 1 ? 'first' : 'later').observe(Math.max(0, now - Date.parse(seen)) / 1000);
      }
      for (const { status } of judged) claims.labels(status).inc();
    },
  };
}

export type SummarizerMetrics = ReturnType<typeof createMetrics>;

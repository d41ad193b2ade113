import { Counter, Gauge, type Registry } from 'prom-client';
import type { EncoderSource } from '../../libs/encoder/index.ts';

/** A producer may give any tag. Languages beyond this many are counted as `other`. */
const MAX_LANGUAGES = 100;

export function createMetrics(registry: Registry, encoder: EncoderSource, readers: readonly string[]) {
  const registers = [registry];
  const articles = new Counter({
    name: 'crosswire_articles_total',
    help: 'New and edited articles, by language.',
    labelNames: ['lang'],
    registers,
  });
  const languages = new Set([...readers, 'other']);
  for (const lang of languages) articles.inc({ lang }, 0);

  new Gauge({
    name: 'crosswire_encoder_ready',
    help: '1 while there is an encoder; 0 while articles go on without vectors.',
    registers,
    collect() {
      this.set(encoder() ? 1 : 0);
    },
  });

  return {
    countArticle(lang: string): void {
      if (languages.size < MAX_LANGUAGES) languages.add(lang);
      articles.inc({ lang: languages.has(lang) ? lang : 'other' });
    },
    repeats: new Counter({
      name: 'crosswire_articles_repeated_total',
      help: 'Articles skipped because their id and content were seen recently.',
      registers,
    }),
    encoded: new Counter({
      name: 'crosswire_encoder_articles_total',
      help: 'Articles given vectors.',
      registers,
    }),
    encodingSeconds: new Counter({
      name: 'crosswire_encoder_seconds_total',
      help: 'Time spent waiting for the vectors of articles.',
      registers,
    }),
  };
}

export type EmbedMetrics = ReturnType<typeof createMetrics>;

import { Counter, Gauge, type Registry } from 'prom-client';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';

export function createMetrics(registry: Registry, encoder: EncoderSource) {
  const registers = [registry];
  new Gauge({
    name: 'crosswire_encoder_ready',
    help: '1 while there is an encoder; 0 while articles wait for one.',
    registers,
    collect() {
      this.set(encoder() ? 1 : 0);
    },
  });

  return {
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

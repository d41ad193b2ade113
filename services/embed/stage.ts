import type { EncoderSource } from '../../libs/encoder/index.ts';
import { topics } from '../../libs/events/index.ts';
import type { Limits } from '../../libs/settings/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import type { Telemetry } from '../../libs/telemetry/index.ts';
import { openHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';

export interface EmbedOptions {
  settings: { languages: readonly string[]; limits: Limits };
  telemetry: Telemetry;
  encoder: EncoderSource;
}

/** Completes each article and gives it vectors, in the order in which they came. */
export function createEmbedStage({ settings, telemetry, encoder }: EmbedOptions): Stage {
  const metrics = createMetrics(telemetry.metrics, encoder, settings.languages);
  return {
    name: 'embed',
    inputs: [topics.articles, topics.reencode, topics.resent],
    outputs: [topics.embedded],
    tasks: 'per-partition',
    open: (task) => openHandler(task, { encoder, limits: settings.limits, metrics }),
  };
}

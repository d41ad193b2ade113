import { topics } from '../../libs/events/index.ts';
import type { EncoderSource } from '../../libs/models/encoder/index.ts';
import { PassingFailure } from '../../libs/platform/errors/index.ts';
import type { Limits } from '../../libs/platform/settings/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { bytes, type State, visitPage } from '../../libs/stream/state/index.ts';
import { openHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';

export interface EmbedOptions {
  settings: { limits: Limits; stories: { closeAfter: number } };
  telemetry: Telemetry;
  encoder: EncoderSource;
  /** The cause, while there is no encoder. */
  whyNoEncoder?(): string;
}

/** Completes each article and gives it vectors, in the order in which they came. Without an encoder, they wait. */
export function createEmbedStage({
  settings,
  telemetry,
  encoder: source,
  whyNoEncoder,
}: EmbedOptions): Stage {
  const metrics = createMetrics(telemetry.metrics, source);
  return {
    name: 'embed',
    inputs: [topics.articles, topics.reencode, topics.resent],
    outputs: [topics.embedded],
    tasks: 'per-partition',
    version: 2,
    migrate: dropTables,
    open(task) {
      const encoder = source();
      if (!encoder) {
        const cause = whyNoEncoder?.() ?? 'it is not open';
        throw new PassingFailure(`articles are kept on disk until the model is here: ${cause}`);
      }
      return openHandler(task, { encoder, limits: settings.limits, ...settings.stories, metrics });
    },
  };
}

/** Version 1 kept a cache of recent articles. Version 2 keeps nothing. */
function dropTables(state: State): string | undefined {
  return ['recent', 'recent-ring', 'recent-cursor', 'announced'].find((name) => {
    const table = state.table(name, bytes);
    return visitPage(table, undefined, (key) => table.delete(key), 2000) !== undefined;
  });
}

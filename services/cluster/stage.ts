import type { EncoderSource } from '../../libs/encoder/index.ts';
import { topics } from '../../libs/events/index.ts';
import { loadParameters, type ParametersSettings } from '../../libs/parameters/index.ts';
import { modelOf } from '../../libs/stories/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import type { Telemetry } from '../../libs/telemetry/index.ts';
import { openHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';
import type { ClusterSettings } from './settings.ts';

interface ClusterOptions {
  settings: ClusterSettings & ParametersSettings;
  telemetry: Telemetry;
  /** Only its name is read, to refuse parameters that were fitted for another. */
  encoder: EncoderSource;
}

/** Puts each article into a story, and merges and closes stories. */
export function createClusterStage({ settings, telemetry, encoder }: ClusterOptions): Stage {
  const parameters = loadParameters(settings);
  const surroundings = {
    parameters,
    model: modelOf(parameters),
    closeAfter: settings.stories.closeAfter,
    encoder,
    log: telemetry.log,
    metrics: createMetrics(telemetry.metrics),
  };
  return {
    name: 'cluster',
    inputs: [topics.embedded, topics.commands, topics.resent],
    outputs: [topics.assignments, topics.reencode],
    tasks: 'single',
    open: (task) => openHandler(task, surroundings),
  };
}

import { type StoryArticle, topics } from '../../libs/events/index.ts';
import type { Parameters } from '../../libs/news/parameters/index.ts';
import { migrateClusterer, modelOf, recallClosedStories } from '../../libs/news/stories/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { Runtime, Stage } from '../../libs/stream/index.ts';
import { openHandler } from './handler.ts';
import { createMetrics } from './metrics.ts';
import type { ClusterSettings } from './settings.ts';

interface ClusterOptions {
  settings: ClusterSettings & { languages: readonly string[]; storyRetention: number };
  parameters: Parameters;
  telemetry: Telemetry;
  /** Read once, at an upgrade. */
  runtime?: Pick<Runtime, 'read'> | undefined;
}

/** Puts each article into a story, and merges and closes stories. */
export function createClusterStage({ settings, parameters, telemetry, runtime }: ClusterOptions): Stage {
  // Only on Kafka can it differ, where embed has settings of its own.
  let encoder = parameters.encoder;
  const options = {
    model: modelOf(parameters),
    closeAfter: settings.stories.closeAfter,
    retention: settings.storyRetention,
    metrics: createMetrics(telemetry.metrics, settings.languages),
    noteEncoder(name: string) {
      encoder = name;
    },
  };
  return {
    name: 'cluster',
    inputs: [topics.embedded, topics.commands, topics.resent],
    outputs: [topics.assignments, topics.reencode],
    tasks: 'single',
    version: 2,
    migrate: (state, _, cursor) => migrateClusterer(state, cursor),
    problems: () =>
      encoder === parameters.encoder
        ? []
        : [
            `embed has the encoder ${encoder}, but the parameters of cluster were fitted for ${parameters.encoder}`,
          ],
    async open(task) {
      const recallSome = await recallClosedStories(task.state, () => publishedArticles(runtime));
      const handler = openHandler(task, options);
      return { ...handler, prepare: () => recallSome() || (handler.prepare?.() ?? false) };
    },
  };
}

async function* publishedArticles(runtime: ClusterOptions['runtime']): AsyncGenerator<StoryArticle> {
  for await (const { value } of runtime?.read(topics.storyParts, { follow: false }) ?? [])
    if (value?.kind === 'article') yield value.article;
}

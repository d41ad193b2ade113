import { type Embedded, type StoryArticle, topics } from '../../libs/events/index.ts';
import type { Parameters } from '../../libs/news/parameters/index.ts';
import { Clusterer, migrateClusterer, modelOf, recallClosedStories } from '../../libs/news/stories/index.ts';
import type { Telemetry } from '../../libs/platform/telemetry/index.ts';
import { type Handler, isFrom, type Runtime, type Stage, type Task } from '../../libs/stream/index.ts';
import { createMetrics } from './metrics.ts';
import { Room } from './room.ts';
import type { ClusterSettings } from './settings.ts';

/** Requests for vectors go out a few at a tick, so that no commit grows with the store. */
const REQUESTS_A_TICK = 512;

interface ClusterOptions {
  settings: ClusterSettings & { languages: readonly string[]; storyRetention: number };
  parameters: Parameters;
  telemetry: Telemetry;
  /** Read once, at an upgrade. */
  runtime?: Pick<Runtime, 'read'> | undefined;
}

/** Puts each article into a story, and merges and closes stories. */
export function createClusterStage({ settings, parameters, telemetry, runtime }: ClusterOptions): Stage {
  const model = modelOf(parameters);
  const metrics = createMetrics(telemetry.metrics, settings.languages);
  const room = new Room(settings.stories.maxOpenArticles, telemetry.log);
  // The one that embed had when it last answered a request for vectors. Only on Kafka can it differ, where embed
  // has settings of its own.
  let encoder = parameters.encoder;

  async function open(task: Task): Promise<Handler> {
    const recallSome = await recallClosedStories(task.state, () => publishedArticles(runtime));
    const clusterer = new Clusterer(task.state, {
      model,
      closeAfter: settings.stories.closeAfter,
      retention: settings.storyRetention,
      maxOpenArticles: room.limit,
      emit(assignment) {
        task.emit(topics.assignments, assignment.storyId, assignment);
        task.afterCommit(() => metrics.countAssignment(assignment));
        if (assignment.kind === 'closed' && assignment.early) task.afterCommit(() => room.ranOut());
      },
    });
    metrics.watch(clusterer);

    function take(record: Embedded): void {
      if (record.kind === 'article') {
        const outcome = clusterer.add(record.article, record.vectors, record.reading);
        task.afterCommit(() => metrics.countArticle(outcome, record.article.lang));
      } else if (record.kind === 'vectors') {
        clusterer.setVectors(record.articleId, record.vectors);
        encoder = record.vectors.encoder;
      }
    }

    return {
      prepare: () => recallSome() || clusterer.prepare(),
      handle(inputs) {
        for (const input of inputs) {
          if (isFrom(topics.embedded, input)) take(input.value);
          if (!isFrom(topics.commands, input)) continue;
          const command = input.value;
          if (command.kind === 'forget') clusterer.forget(command);
          const refusal = command.kind !== 'forget' && clusterer.applyCommand(command);
          if (refusal) task.reject(input, refusal);
        }
      },
      tick() {
        room.measure(clusterer.counts.articles);
        for (const request of clusterer.unencoded(REQUESTS_A_TICK))
          task.emit(topics.reencode, request.id, request);
      },
      holding: () => clusterer.hasUnencoded,
    };
  }

  return {
    name: 'cluster',
    inputs: [topics.embedded, topics.commands, topics.resent],
    outputs: [topics.assignments, topics.reencode],
    tasks: 'single',
    version: 3,
    migrate: migrateClusterer,
    problems: () => [
      ...room.problems(),
      ...(encoder === parameters.encoder
        ? []
        : [
            `embed has the encoder ${encoder}, but the parameters of cluster were fitted for ${parameters.encoder}`,
          ]),
    ],
    open,
  };
}

async function* publishedArticles(runtime: ClusterOptions['runtime']): AsyncGenerator<StoryArticle> {
  for await (const { value } of runtime?.read(topics.storyParts, { follow: false }) ?? [])
    if (value?.kind === 'article') yield value.article;
}

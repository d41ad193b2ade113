import { type Embedded, topics } from '../../libs/events/index.ts';
import { Clusterer, type Model } from '../../libs/news/stories/index.ts';
import { type Handler, isFrom, type Task } from '../../libs/stream/index.ts';
import type { ClusterMetrics } from './metrics.ts';

/** Requests for vectors go out a few at a tick, so that no commit grows with the store. */
const REQUESTS_A_TICK = 512;

interface HandlerOptions {
  model: Model;
  closeAfter: number;
  retention: number;
  metrics: ClusterMetrics;
  /** Is told which encoder embed had when it last answered a request for vectors. */
  noteEncoder(name: string): void;
}

export function openHandler(task: Task, { metrics, noteEncoder, ...options }: HandlerOptions): Handler {
  const clusterer = new Clusterer(task.state, {
    ...options,
    emit(assignment) {
      task.emit(topics.assignments, assignment.storyId, assignment);
      task.afterCommit(() => metrics.countAssignment(assignment));
    },
  });
  metrics.watch(clusterer);

  function take(record: Embedded): void {
    if (record.kind === 'article') {
      const outcome = clusterer.add(record.article, record.vectors);
      task.afterCommit(() => metrics.countArticle(outcome, record.article.lang));
    } else if (record.kind === 'vectors') {
      clusterer.setVectors(record.articleId, record.vectors);
      noteEncoder(record.vectors.encoder);
    }
  }

  return {
    prepare: () => clusterer.prepare(),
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
      for (const request of clusterer.unencoded(REQUESTS_A_TICK))
        task.emit(topics.reencode, request.id, request);
    },
    holding: () => clusterer.hasUnencoded,
  };
}

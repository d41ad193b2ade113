import type { EncoderSource } from '../../libs/encoder/index.ts';
import { type Embedded, topics } from '../../libs/events/index.ts';
import { type Parameters, requireEncoder } from '../../libs/parameters/index.ts';
import { Clusterer, type Model } from '../../libs/stories/index.ts';
import { type Handler, isFrom, type Task } from '../../libs/stream/index.ts';
import type { Telemetry } from '../../libs/telemetry/index.ts';
import type { ClusterMetrics } from './metrics.ts';

/** Requests for vectors go out a few at a tick, so that no commit grows with the store. */
const REQUESTS_A_TICK = 512;

interface Surroundings {
  parameters: Parameters;
  model: Model;
  closeAfter: number;
  encoder: EncoderSource;
  log: Telemetry['log'];
  metrics: ClusterMetrics;
}

export function openHandler(task: Task, surroundings: Surroundings): Handler {
  const { parameters, model, closeAfter, encoder, log, metrics } = surroundings;
  const clusterer = new Clusterer(task.state, {
    model,
    closeAfter,
    emit(assignment) {
      task.emit(topics.assignments, assignment.storyId, assignment);
      task.afterCommit(() => metrics.countAssignment(assignment));
    },
  });
  metrics.watch(clusterer);

  function take(record: Embedded): void {
    if (record.kind === 'article') {
      const outcome = clusterer.add(record.article, record.vectors);
      task.afterCommit(() => metrics.countArticle(outcome));
    } else if (record.kind === 'vectors') {
      clusterer.setVectors(record.articleId, record.vectors);
    } else {
      clusterer.takeUp(record.encoder);
      // To stop here would leave this record in the way for good, even once the encoder is put right.
      if (record.encoder === parameters.encoder) return;
      log.warn(
        `the parameters were not fitted for ${record.encoder}, so its articles are matched by words alone`,
      );
    }
  }

  function checkEncoder(): void {
    requireEncoder(parameters, encoder()?.name ?? parameters.encoder);
  }

  return {
    handle(inputs) {
      checkEncoder();
      for (const input of inputs) {
        if (isFrom(topics.embedded, input)) take(input.value);
        const refusal = isFrom(topics.commands, input) && clusterer.obey(input.value);
        if (refusal) task.reject(input, refusal);
      }
    },
    tick() {
      checkEncoder();
      for (const request of clusterer.unencoded(REQUESTS_A_TICK))
        task.emit(topics.reencode, request.id, request);
    },
    holding: () => clusterer.hasUnencoded,
  };
}

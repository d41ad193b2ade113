import { setImmediate } from 'node:timers/promises';
import {
  type CompleteArticle,
  type Reading,
  type Reencode,
  refusalOf,
  topics,
  type Vectors,
} from '../../libs/events/index.ts';
import type { Encoder, EncoderSource } from '../../libs/models/encoder/index.ts';
import { completeArticle, encodeArticles } from '../../libs/news/articles/index.ts';
import { readArticle } from '../../libs/news/stories/index.ts';
import { PassingFailure } from '../../libs/platform/errors/index.ts';
import type { Limits } from '../../libs/platform/settings/index.ts';
import { metricsIn, type Telemetry } from '../../libs/platform/telemetry/index.ts';
import { type Handler, type Input, isFrom, type Stage, type Task } from '../../libs/stream/index.ts';
import { bytes, type State, visitPage } from '../../libs/stream/state/index.ts';

interface EmbedOptions {
  settings: { limits: Limits; stories: { closeAfter: number } };
  telemetry: Telemetry;
  encoder: EncoderSource;
  /** The cause, while there is no encoder. */
  whyNoEncoder?(): string;
  /** Whether the title alone gets a vector too, which costs a text more. */
  encodesTitles: boolean;
}

/** Completes each article reads it, and gives it vectors, in the order in which they came. Without an encoder, they wait. */
export function createEmbedStage({
  settings,
  telemetry,
  encoder: source,
  whyNoEncoder,
  encodesTitles,
}: EmbedOptions): Stage {
  const { counter, measured } = metricsIn(telemetry.metrics);
  measured('crosswire_encoder_ready', '1 while there is an encoder; 0 while articles wait for one.', () =>
    source() ? 1 : 0,
  );
  const encoded = counter('crosswire_encoder_articles_total', 'Articles given vectors.');
  const encodingSeconds = counter(
    'crosswire_encoder_seconds_total',
    'Time spent waiting for the vectors of articles.',
  );

  function openHandler(task: Task, encoder: Encoder): Handler {
    async function articlesIn(inputs: readonly Input[]): Promise<CompleteArticle[]> {
      const articles = [];
      for (const input of inputs) {
        if (!isFrom(topics.articles, input)) continue;
        const refusal = refusalOf(input.value, settings.limits);
        if (refusal) task.reject(input, refusal);
        else articles.push(await completeArticle(input.value, input.time, settings.stories.closeAfter));
        task.progress();
      }
      return articles;
    }

    async function vectorsOf(articles: readonly Reencode[]): Promise<Vectors[]> {
      if (articles.length === 0) return [];
      const start = performance.now();
      const vectors = await encodeArticles(encoder, articles, encodesTitles);
      const seconds = (performance.now() - start) / 1000;
      task.afterCommit(() => {
        encoded.inc(articles.length);
        encodingSeconds.inc(seconds);
      });
      return vectors;
    }

    async function readingsOf(articles: readonly CompleteArticle[]): Promise<Reading[]> {
      await setImmediate();
      return articles.map(readArticle);
    }

    return {
      async handle(inputs) {
        const articles = await articlesIn(inputs);
        const requests = inputs.flatMap((input) => (isFrom(topics.reencode, input) ? [input.value] : []));
        // They are read while the encoder's threads work.
        const [all, readings] = await Promise.all([
          vectorsOf([...articles, ...requests]),
          readingsOf(articles),
        ]);
        articles.forEach((article, index) => {
          task.emit(topics.embedded, article.id, {
            kind: 'article',
            article,
            vectors: all[index],
            reading: readings[index],
          });
        });
        requests.forEach(({ id }, index) => {
          const vectors = all[articles.length + index] as Vectors;
          task.emit(topics.embedded, id, { kind: 'vectors', articleId: id, vectors });
        });
      },
    };
  }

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
      return openHandler(task, encoder);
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

import {
  type CompleteArticle,
  type Reencode,
  refusalOf,
  topics,
  type Vectors,
} from '../../libs/events/index.ts';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { completeArticle, encodeArticles } from '../../libs/news/articles/index.ts';
import type { Limits } from '../../libs/platform/settings/index.ts';
import { type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import type { EmbedMetrics } from './metrics.ts';

export interface HandlerOptions {
  encoder: Encoder;
  limits: Limits;
  closeAfter: number;
  metrics: EmbedMetrics;
}

/** Nobody waits for an archive's headlines, so those that would cost a text more are encoded when first needed. */
const isLive = (article: Reencode & Pick<CompleteArticle, 'import'>) => article.import === undefined;

export function openHandler(task: Task, { encoder, limits, closeAfter, metrics }: HandlerOptions): Handler {
  async function articlesIn(inputs: readonly Input[]): Promise<CompleteArticle[]> {
    const articles = [];
    for (const input of inputs) {
      if (!isFrom(topics.articles, input)) continue;
      const refusal = refusalOf(input.value, limits);
      if (refusal) task.reject(input, refusal);
      else articles.push(await completeArticle(input.value, input.time, closeAfter));
      task.progress();
    }
    return articles;
  }

  async function vectorsOf(articles: readonly Reencode[]): Promise<Vectors[]> {
    if (articles.length === 0) return [];
    const start = performance.now();
    const vectors = await encodeArticles(encoder, articles, isLive);
    const seconds = (performance.now() - start) / 1000;
    task.afterCommit(() => {
      metrics.encoded.inc(articles.length);
      metrics.encodingSeconds.inc(seconds);
    });
    return vectors;
  }

  return {
    async handle(inputs) {
      const articles = await articlesIn(inputs);
      const requests = inputs.flatMap((input) => (isFrom(topics.reencode, input) ? [input.value] : []));
      const all = await vectorsOf([...articles, ...requests]);
      articles.forEach((article, index) => {
        task.emit(topics.embedded, article.id, { kind: 'article', article, vectors: all[index] });
      });
      requests.forEach(({ id }, index) => {
        const vectors = all[articles.length + index] as Vectors;
        task.emit(topics.embedded, id, { kind: 'vectors', articleId: id, vectors });
      });
    },
  };
}

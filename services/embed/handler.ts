import { completeArticle, encodeArticles, refusalOf } from '../../libs/articles/index.ts';
import type { Encoder, EncoderSource } from '../../libs/encoder/index.ts';
import { type CompleteArticle, type Reencode, topics, type Vectors } from '../../libs/events/index.ts';
import type { Limits } from '../../libs/settings/index.ts';
import { type Handler, type Input, isFrom, type Task } from '../../libs/stream/index.ts';
import type { EmbedMetrics } from './metrics.ts';
import { RecentArticles } from './recent.ts';

export interface Surroundings {
  encoder: EncoderSource;
  limits: Limits;
  metrics: EmbedMetrics;
}

export function openHandler(task: Task, { encoder: source, limits, metrics }: Surroundings): Handler {
  const recent = new RecentArticles(task.state);
  /** Holds the encoder's name for as long as all that this task passed on since announcing it has vectors. */
  const announced = task.state.table<string>('announced');

  function takeUpEncoder(): Encoder | undefined {
    const encoder = source();
    if (encoder && announced.get('encoder') !== encoder.name) {
      announced.set('encoder', encoder.name);
      task.emit(topics.embedded, 'encoder', { kind: 'encoder', encoder: encoder.name });
    }
    return encoder;
  }

  async function newArticles(inputs: readonly Input[]): Promise<CompleteArticle[]> {
    const articles = [];
    for (const input of inputs) {
      if (!isFrom(topics.articles, input)) continue;
      const refusal = refusalOf(input.value, limits);
      if (refusal) task.reject(input, refusal);
      else if (recent.add(input.value)) articles.push(await completeArticle(input.value, input.time));
      else task.afterCommit(() => metrics.repeats.inc());
    }
    return articles;
  }

  async function vectorsOf(articles: readonly Reencode[]): Promise<Vectors[]> {
    if (articles.length === 0) return [];
    const encoder = takeUpEncoder();
    if (!encoder) {
      // Announcing the encoder anew, once there is one, makes the cluster stage ask for what is missing.
      announced.delete('encoder');
      return [];
    }
    const start = performance.now();
    const vectors = await encodeArticles(encoder, articles);
    const seconds = (performance.now() - start) / 1000;
    task.afterCommit(() => {
      metrics.encoded.inc(articles.length);
      metrics.encodingSeconds.inc(seconds);
    });
    return vectors;
  }

  return {
    async handle(inputs) {
      const articles = await newArticles(inputs);
      const requests = inputs.flatMap((input) => (isFrom(topics.reencode, input) ? [input.value] : []));
      const all = await vectorsOf([...articles, ...requests]);
      articles.forEach((article, index) => {
        task.emit(topics.embedded, article.id, { kind: 'article', article, vectors: all[index] });
        task.afterCommit(() => metrics.countArticle(article.lang));
      });
      requests.forEach(({ id }, index) => {
        const vectors = all[articles.length + index];
        if (vectors) task.emit(topics.embedded, id, { kind: 'vectors', articleId: id, vectors });
      });
    },
    tick() {
      takeUpEncoder();
    },
  };
}

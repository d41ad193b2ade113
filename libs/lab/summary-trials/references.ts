import { ROUGE_METRICS, type RougeMetric, type RougeScore, rouge } from '../rouge/index.ts';
import type { Task } from './corpus.ts';

export type Scores = Record<RougeMetric, RougeScore>;

/** The reference summaries of each story in each language. */
export class References {
  readonly #byTask = new Map<string, Task & { texts: string[] }>();

  add({ story, lang }: Task, text: string): void {
    const entry = this.#byTask.get(`${lang} ${story}`) ?? { story, lang, texts: [] };
    entry.texts.push(text);
    this.#byTask.set(`${lang} ${story}`, entry);
  }

  /** Story by story. */
  get tasks(): Task[] {
    return [...this.#byTask.values()]
      .map(({ story, lang }) => ({ story, lang }))
      .sort((a, b) => a.story.localeCompare(b.story, 'en'));
  }

  score({ story, lang }: Task, summary: string): Scores {
    const texts = this.#byTask.get(`${lang} ${story}`)?.texts ?? [];
    return Object.fromEntries(
      ROUGE_METRICS.map((metric) => [metric, rouge(metric, summary, texts)]),
    ) as Scores;
  }
}

import { setImmediate } from 'node:timers/promises';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { type Sentence, sentencesOf } from '../../libs/news/summaries/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import { openMethod } from '../monitor/index.ts';
import { costOf, type Rows, spread } from './measure.ts';
import type { Rig } from './rig.ts';

/** The CPU time of the summary method that the settings name, on the articles of each `story` in each language. */
export async function* method({ settings, articles, labels, log, signal, encoder: open }: Rig): Rows {
  const encoder = await open();
  const summarize = openMethod(settings, () => encoder, log.warn.bind(log)).method;
  const vectors = (wanted: readonly Sentence[]) => encoder.encode(wanted.map(({ text }) => text));
  const whole = await Promise.all(articles.map((article) => completeArticle(article, Date.now())));
  const times = [];
  for (const set of groupBy(whole, ({ id, lang }) => `${labels.get(id)} ${lang}`).values()) {
    const sentences = set.flatMap((article) => sentencesOf(article, article.id));
    const work = () => summarize({ sentences, lang: set[0]?.lang ?? '', words: 250, vectors });
    // The encoder remembers its vectors, so the second time leaves encoding out.
    await setImmediate(await work(), { signal });
    times.push(1000 * (await costOf(work)).cpuSeconds);
  }
  yield { what: settings.method, sets: times.length, ...spread(times) };
}

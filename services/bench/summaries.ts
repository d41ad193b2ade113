import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type Article, toTime } from '../../libs/events/index.ts';
import { splitSentences } from '../../libs/language/text/index.ts';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { Comparer } from '../../libs/news/claims/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { Reviser } from '../../libs/news/revisions/index.ts';
import { coverage, type Sentence, sentencesOf } from '../../libs/news/summaries/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { memoryState } from '../../libs/stream/state/index.ts';
import { addScaled, unit } from '../../libs/vectors/dense/index.ts';
import { loadParameters, openMethod } from '../monitor/index.ts';
import { costOf, cpuMs, mean, quantile, type Rows, spread } from './measure.ts';
import type { Rig } from './rig.ts';

const SIZES = [300, 3000];
const LANGUAGES = ['en', 'fr', 'de', 'es', 'ru', 'ar', 'zh', 'hi', 'tr', 'ja'];
const FACTS = 2000;
const MEASURED = 30;

/** A story of headlines that have nothing in common, in one language and in three. */
export async function* revisions(rig: Rig): Rows {
  yield* growingStory(rig, LANGUAGES.slice(0, 1), SIZES, direction);
  yield* growingStory(rig, LANGUAGES.slice(0, 3), SIZES, direction);
}

/** A story of full texts in ten languages, which share facts. */
export const comparison = (rig: Rig) => growingStory(rig, LANGUAGES, [500], factVector);

const bytesOf = (text: string) => createHash('shake128', { outputLength: 384 }).update(text).digest();
const direction = (text: string) => unit(Float32Array.from(bytesOf(text), (byte) => byte - 127.5));

/** The story's subject, the sentence's fact, and noise. A few facts are in most articles, and most facts in few. */
function factVector(text: string, sentences: string[]): Float32Array {
  const sentence = sentences.find((candidate) => candidate.includes(text)) ?? text;
  const fact = direction(`fact ${Math.floor(FACTS * (bytesOf(sentence).readUInt32LE() / 2 ** 32) ** 3)}`);
  return unit(addScaled(addScaled(fact, direction('subject'), 0.7), direction(text), 0.6));
}

class TimedComparer extends Comparer {
  lastMs = 0;

  override revise(...given: Parameters<Comparer['revise']>) {
    const start = cpuMs();
    const compared = super.revise(...given);
    this.lastMs = cpuMs() - start;
    return compared;
  }
}

/** The CPU time of one more article and its revision, at each size. Vectors are made up, to leave encoding out. */
async function* growingStory(
  rig: Rig,
  languages: string[],
  sizes: number[],
  vectorOf: typeof factVector,
): Rows {
  const sources = languages
    .map((language) => rig.articles.filter(({ lang, text }) => text && lang === language))
    .filter((articles) => articles.length > 0);
  if (sources.length === 0) throw new Failure(`no article has a text and the lang ${languages.join(' or ')}`);
  const state = memoryState();
  const options = { readers: ['en'], words: 100, method: coverage, translating: false };
  const openComparer = () =>
    new TimedComparer({ ...options, parameters: loadParameters(rig.settings).claims });
  let [comparer, size] = [openComparer(), 0];

  /** Adds articles of each language in turn, a minute apart, and makes one revision. */
  async function growTo(end: number) {
    await setImmediate(undefined, { signal: rig.signal });
    const story = new Reviser(state, 'story', {
      ...options,
      comparer,
      parameters: shippedParameters().summaries,
    });
    let start = cpuMs();
    for (; size < end; size++) {
      const own = sources[size % sources.length] as Article[];
      const given = own[Math.floor(size / sources.length) % own.length] as Article;
      const published = toTime(Date.UTC(2024, 0, 1, 0, size));
      const article = await completeArticle({ ...given, id: `${size}`, published }, Date.now());
      story.put({ article, publisher: article.id, reason: { how: 'joined' }, degraded: false });
      for (let texts = story.textsToEncode(); texts.length > 0; texts = story.textsToEncode()) {
        const [before, sentences] = [cpuMs(), splitSentences(article.text, article.lang)];
        const vectors = texts.map((text) => vectorOf(text, sentences));
        start += cpuMs() - before;
        story.supplyVectors(texts, vectors);
      }
    }
    const [revised] = await story.revise({ final: false });
    story.save();
    return { ms: cpuMs() - start, comparing: comparer.lastMs, event: JSON.stringify(revised?.story ?? '') };
  }

  let firstMs: number | undefined;
  for (const articles of rig.size ? [rig.size] : sizes) {
    while (size < articles) await growTo(Math.min(articles, size + 100));
    const turns = [];
    while (turns.length < Math.min(MEASURED, articles)) turns.push(await growTo(size + 1));
    const [times, comparisonMs] = [turns.map(({ ms }) => ms), mean(turns.map(({ comparing }) => comparing))];
    firstMs ??= mean(times);
    comparer = openComparer();
    yield {
      what: sources.map(([first]) => first?.lang).join(' '),
      articles,
      summaryMs: mean(times) - comparisonMs,
      comparisonMs,
      timesTheFirst: mean(times) / firstMs,
      medianMs: quantile(times, 0.5),
      p90Ms: quantile(times, 0.9),
      afterRestartMs: (await growTo(size + 1)).ms,
      statements: [...state.table('statements').entries()].length,
      eventBytes: Math.max(...turns.map(({ event }) => Buffer.byteLength(event))),
    };
  }
}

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

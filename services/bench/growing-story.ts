import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { type Article, packVector, toTime } from '../../libs/events/index.ts';
import { splitSentences } from '../../libs/language/text/index.ts';
import { completeArticle } from '../../libs/news/articles/index.ts';
import { Comparer } from '../../libs/news/claims/index.ts';
import type { Parameters as Fitted } from '../../libs/news/parameters/index.ts';
import { Reviser } from '../../libs/news/revisions/index.ts';
import { coverage } from '../../libs/news/summaries/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { memoryState } from '../../libs/stream/state/index.ts';
import { addScaled, unit } from '../../libs/vectors/dense/index.ts';
import { loadParameters } from '../monitor/index.ts';
import { cpuMs, mean, quantile, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const SIZES = [300, 3000];
const LANGUAGES = ['en', 'fr', 'de', 'es', 'ru', 'ar', 'zh', 'hi', 'tr', 'ja'];
const FACTS = 2000;
/** In characters. */
const LONGEST_TEASER = 400;
const MEASURED = 60;
/** How many articles make a revision while a story grows to its size. */
const AT_ONCE = 100;
const OPTIONS = { readers: ['en'], words: 100, method: coverage, translating: false };

/** A story of headlines, in one language and in three. */
export async function* revisions(rig: Rig): Rows {
  // A story's sample prefers long texts, so the larger one would have more of them, which is no cost of its size.
  const articles = rig.articles.filter(({ text = '' }) => text.length <= LONGEST_TEASER);
  for (const count of [1, 3]) yield* oneMore({ ...rig, articles }, LANGUAGES.slice(0, count), SIZES);
}

/** A story of full texts in ten languages. */
export const comparison = (rig: Rig) => oneMore(rig, LANGUAGES, [500]);

/** The CPU time of one more article and its revision. A story of each size gets the same articles, in turns. */
async function* oneMore(rig: Rig, languages: string[], usualSizes: number[]): Rows {
  const sources = languages
    .map((language) => rig.articles.filter(({ lang, text }) => text && lang === language))
    .filter((articles) => articles.length > 0);
  if (sources.length === 0) throw new Failure(`no article has a text and the lang ${languages.join(' or ')}`);
  const articleAt = (number: number) => {
    const own = sources[number % sources.length] as Article[];
    const given = own[Math.floor(number / sources.length) % own.length] as Article;
    return { ...given, id: `${number}`, published: toTime(Date.UTC(2024, 0, 1, 0, number)) };
  };
  async function grow(story: GrowingStory, from: number, count: number) {
    await setImmediate(undefined, { signal: rig.signal });
    return story.add(Array.from({ length: count }, (_, at) => articleAt(from + at)));
  }

  const sizes = rig.size ? [rig.size] : usualSizes;
  const end = Math.max(...sizes);
  const stories = sizes.map((size) => ({
    size,
    story: new GrowingStory(loadParameters(rig.settings)),
    turns: [] as Turn[],
  }));
  for (const { size, story } of stories)
    for (let from = end - size; from < end; from += AT_ONCE)
      await grow(story, from, Math.min(AT_ONCE, end - from));
  const measured = Math.min(MEASURED, end);
  for (let turn = 0; turn < measured; turn++) {
    // The second to get an article finds its words read.
    for (const { story, turns } of turn % 2 ? stories.toReversed() : stories)
      turns.push(await grow(story, end + turn, 1));
  }

  const meanOf = (turns: Turn[] = []) => mean(turns.map(({ ms }) => ms));
  for (const { size, story, turns } of stories) {
    const [times, comparisonMs] = [turns.map(({ ms }) => ms), mean(turns.map(({ comparing }) => comparing))];
    story.restart();
    yield {
      what: sources.map(([first]) => first?.lang).join(' '),
      articles: size,
      summaryMs: meanOf(turns) - comparisonMs,
      comparisonMs,
      timesTheFirst: meanOf(turns) / meanOf(stories[0]?.turns),
      medianMs: quantile(times, 0.5),
      p90Ms: quantile(times, 0.9),
      afterRestartMs: (await grow(story, end + measured, 1)).ms,
      statements: story.rowsOf('statements'),
      claims: story.rowsOf('claims'),
      eventBytes: Math.max(...turns.map(({ eventBytes }) => eventBytes)),
    };
  }
}

interface Turn {
  ms: number;
  comparing: number;
  eventBytes: number;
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

/** A story in memory. Its vectors are made up, to leave encoding out, and tell of one event. */
class GrowingStory {
  readonly #state = memoryState();
  readonly #parameters: Fitted;
  #comparer!: TimedComparer;

  constructor(parameters: Fitted) {
    this.#parameters = parameters;
    this.restart();
  }

  restart(): void {
    this.#comparer = new TimedComparer({ ...OPTIONS, parameters: this.#parameters.claims });
  }

  rowsOf(table: string): number {
    return [...this.#state.table(table).entries()].length;
  }

  /** Makes one revision. */
  async add(articles: readonly Article[]): Promise<Turn> {
    const { encoder, summaries: parameters } = this.#parameters;
    const story = new Reviser(this.#state, 'story', { ...OPTIONS, comparer: this.#comparer, parameters });
    story.restamp({ encoder, parameters: '' });
    let start = cpuMs();
    const untimed = <T>(work: () => T): T => {
      const [before, result] = [cpuMs(), work()];
      start += cpuMs() - before;
      return result;
    };
    for (const given of articles) {
      const article = await completeArticle(given, Date.now());
      const vectors = { encoder, lead: untimed(() => packVector(leadVector(article.id))) };
      story.put({ article, vectors, publisher: article.id, reason: { how: 'joined' }, degraded: false });
      for (let texts = story.textsToEncode(); texts.length > 0; texts = story.textsToEncode()) {
        const made = untimed(() => {
          const sentences = splitSentences(article.text, article.lang);
          return texts.map((text) => factVector(text, sentences));
        });
        story.supplyVectors(texts, made);
      }
    }
    const [revised] = await story.revise({ final: false });
    story.save();
    const ms = cpuMs() - start;
    return {
      ms,
      comparing: this.#comparer.lastMs,
      eventBytes: Buffer.byteLength(JSON.stringify(revised?.story ?? '')),
    };
  }
}

const bytesOf = (text: string) => createHash('shake128', { outputLength: 384 }).update(text).digest();
const direction = (text: string) => unit(Float32Array.from(bytesOf(text), (byte) => byte - 127.5));

const leadVector = (id: string) => unit(addScaled(direction('subject'), direction(id), 0.4));

/** The story's subject, the sentence's fact, and noise. A few facts are in most articles, and most facts in few. */
function factVector(text: string, sentences: string[]): Float32Array {
  const sentence = sentences.find((candidate) => candidate.includes(text)) ?? text;
  const fact = direction(`fact ${Math.floor(FACTS * (bytesOf(sentence).readUInt32LE() / 2 ** 32) ** 3)}`);
  return unit(addScaled(addScaled(fact, direction('subject'), 0.7), direction(text), 0.6));
}

import {
  Appraisal,
  chooseLanguage,
  chooseTitle,
  coverage,
  type Sentence,
  type SummaryMethod,
  type SummaryParameters,
  type SummaryRequest,
} from '../summaries/index.ts';
import type { Member, Quotes, StoryDraft } from './draft.ts';
import { quoteOf, sentencesIn } from './member.ts';
import { quotedArticles, readSample } from './sample.ts';
import { vectorOf } from './vectors.ts';

export interface QuoteOptions {
  /** The readers' languages. */
  readers: readonly string[];
  /** The most words in a summary. */
  words: number;
  method: SummaryMethod;
  parameters: SummaryParameters;
}

/** An article with higher log odds of being a stray does not come to be quoted, since a surer one is always there. */
const DOUBTFUL = -0.7;

/** Stops a method that wants vectors which are still on their way. */
class NotYetEncoded extends Error {}

/** The title and the summary for each reader. Readers who get the same language get the same quotes. */
export async function chooseQuotes(
  draft: StoryDraft,
  strayOdds: ReadonlyMap<string, number>,
  { readers, words, method, parameters }: QuoteOptions,
): Promise<Quotes> {
  const quoted = quotedArticles(draft);
  const isDoubtful = (id: string) => !quoted.has(id) && (strayOdds.get(id) ?? 0) > DOUBTFUL;
  const sample = readSample(draft).filter(({ part: { id } }) => !draft.strays.has(id) && !isDoubtful(id));
  const members = new Map(sample.map((member) => [member.part.id, member]));
  const sentences = [...members.values()].flatMap(sentencesIn);
  const quote = ({ text, articleId }: Sentence) => quoteOf(text, members.get(articleId) as Member);
  const vectors = vectorsFrom(draft);
  const appraisal = new Appraisal({ sentences, knownVector: vectors.knownVector, strayOdds, parameters });

  const { shown } = draft.head;
  const titles = new Map<string, Sentence>();
  const summaries = new Map<string, Sentence[]>();
  const quotes: Quotes = { title: {}, summary: {} };
  for (const reader of readers) {
    const [standingTitle, standing = []] = [shown?.title[reader], shown?.summary[reader]];
    const preferred = [reader, ...readers];
    const titleLang = chooseLanguage(sentences, preferred, { previous: standingTitle?.lang, appraisal });
    const title =
      titles.get(titleLang) ?? chooseTitle({ sentences, lang: titleLang, appraisal }, standingTitle?.text);
    titles.set(titleLang, title);

    const lang = chooseLanguage(sentences, [...preferred, titleLang], {
      previous: standing[0]?.lang,
      appraisal,
      title,
    });
    const request = {
      sentences,
      lang,
      words,
      title,
      previous: standing.map(({ text }) => text),
      appraisal,
      ...vectors,
    };
    const summary = summaries.get(`${titleLang} ${lang}`) ?? (await summarize(method, request));
    summaries.set(`${titleLang} ${lang}`, summary);
    // The title stands above the summary, so it is quoted there only for want of anything else.
    const others = summary.filter(({ position, text }) => position > 0 || text !== title.text);
    quotes.title[reader] = quote(title);
    quotes.summary[reader] = (others.length > 0 ? others : [title]).map(quote);
  }
  return quotes;
}

/** A revision never waits for the encoder: until a method has its vectors, `coverage` stands in. */
async function summarize(method: SummaryMethod, request: SummaryRequest): Promise<Sentence[]> {
  try {
    return await method(request);
  } catch (error) {
    if (error instanceof NotYetEncoded) return coverage(request);
    throw error;
  }
}

function vectorsFrom(draft: StoryDraft): Pick<SummaryRequest, 'vectors' | 'knownVector'> {
  const read = new Map<string, Float32Array | undefined>();
  const knownVector = ({ text }: Sentence) => {
    if (!read.has(text)) read.set(text, vectorOf(draft, text));
    return read.get(text);
  };
  const vectors = async (sentences: readonly Sentence[]) =>
    sentences.map((sentence) => {
      const vector = knownVector(sentence);
      if (!vector) throw new NotYetEncoded();
      return vector;
    });
  return { knownVector, vectors };
}

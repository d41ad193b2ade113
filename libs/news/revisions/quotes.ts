import type { Quote } from '../../events/index.ts';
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
import { readSample } from './sample.ts';
import { vectorOf } from './vectors.ts';

export interface QuoteOptions {
  /** The readers' languages. */
  readers: readonly string[];
  /** The most words in a summary. */
  words: number;
  method: SummaryMethod;
  parameters: SummaryParameters;
}

/** Stops a method that wants vectors which are still on their way. */
class NotYetEncoded extends Error {}

/** The title and the summary for each reader. Readers who get the same language get the same quotes. */
export async function chooseQuotes(
  draft: StoryDraft,
  strayOdds: ReadonlyMap<string, number>,
  { readers, words, method, parameters }: QuoteOptions,
): Promise<Quotes> {
  const sample = readSample(draft).filter(({ part }) => !draft.strays.has(part.id));
  const members = new Map(sample.map((member) => [member.part.id, member]));
  const sentences = [...members.values()].flatMap(sentencesIn);
  const quote = ({ text, articleId }: Sentence) => quoteOf(text, members.get(articleId) as Member);
  const vectors = vectorsFrom(draft);
  const appraisal = new Appraisal({ sentences, knownVector: vectors.knownVector, strayOdds, parameters });

  const chosen = new Map<string, { title: Quote; summary: Quote[] }>();
  const quotes: Quotes = { title: {}, summary: {} };
  for (const reader of readers) {
    const standingTitle = draft.head.shown?.title[reader];
    const lang = chooseLanguage(sentences, [reader, ...readers], standingTitle?.lang, appraisal);
    let found = chosen.get(lang);
    if (!found) {
      const previous = draft.head.shown?.summary[reader]?.map(({ text }) => text);
      const request = { sentences, lang, words, previous, appraisal, ...vectors };
      const title = chooseTitle(request, standingTitle?.text);
      // The title stands above the summary, so it is quoted there only for want of anything else.
      const summary = (await summarize(method, { ...request, title })).filter(
        (sentence) => sentence.position > 0 || sentence.text !== title.text,
      );
      found = { title: quote(title), summary: (summary.length > 0 ? summary : [title]).map(quote) };
      chosen.set(lang, found);
    }
    quotes.title[reader] = found.title;
    quotes.summary[reader] = found.summary;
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

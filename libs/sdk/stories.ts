import { type Story, storySchema } from '../events/index.ts';
import { Comparer, type ComparerOptions } from '../news/claims/index.ts';
import { shippedParameters } from '../news/parameters/index.ts';
import { storyOf } from '../news/revisions/index.ts';
import { coverage } from '../news/summaries/index.ts';
import { encode, isModelAtHand } from './encoding.ts';
import { checked, compareOptions, completeArticles, summarizeOptions } from './input.ts';
import type { Article, CompareOptions, SummarizeOptions } from './types.ts';

const SUMMARY_WORDS = 100;
const COMPARISON_WORDS = 250;

/**
 * The story that the articles make together, with a title and a summary in the reader's language.
 *
 * @example
 * const story = await summarize(articles, { lang: 'fr', words: 60 });
 * for (const { text, url } of story.summary.fr) console.log(text, url);
 */
export async function summarize(
  articles: readonly Article[],
  options: SummarizeOptions = {},
): Promise<Story> {
  const { words = SUMMARY_WORDS, ...rest } = checked(summarizeOptions, options, 'options');
  return tell(articles, { ...rest, words }, { words: COMPARISON_WORDS });
}

/**
 * The same story, with every claim and all its evidence: what the sides share, and what only some report.
 *
 * @example
 * const { claims } = await compare(articles);
 * const missing = claims.filter(({ absentFrom }) => absentFrom.includes('en'));
 */
export async function compare(articles: readonly Article[], options: CompareOptions = {}): Promise<Story> {
  const { words = COMPARISON_WORDS, by, ...rest } = checked(compareOptions, options, 'options');
  return tell(articles, { ...rest, words: SUMMARY_WORDS }, { words, by, mostQuotes: Infinity });
}

async function tell(
  articles: readonly Article[],
  options: SummarizeOptions & { lang: string; words: number },
  comparing: Omit<ComparerOptions, 'parameters' | 'readers'>,
): Promise<Story> {
  options.signal?.throwIfAborted();
  const readers = [options.lang];
  const story = await storyOf('all', await completeArticles(articles), {
    readers,
    words: options.words,
    method: coverage,
    parameters: shippedParameters().summaries,
    comparer: new Comparer({ ...comparing, readers, parameters: shippedParameters().claims }),
    encode: (texts, purpose) => encode(texts, purpose, options),
    isModelAtHand: async () => isModelAtHand(options),
  });
  return storySchema.parse(story);
}

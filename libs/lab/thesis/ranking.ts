import type { Sentence, SummaryRequest } from '../../news/summaries/index.ts';
import type { Similarities } from './similarity.ts';

export interface Ranking {
  /** For each sentence; higher is better. */
  scores: readonly number[];
  /** What strategy B finds a foreign sentence's counterpart by. */
  similarities?: Similarities;
  /** A sentence more similar than this to a chosen one is passed over. */
  repeatAbove?: number;
}

/** Scores sentences, whatever the language and length of the summary. `encode` is the request's `vectors`. */
export type Ranker = (sentences: readonly Sentence[], encode: SummaryRequest['vectors']) => Promise<Ranking>;

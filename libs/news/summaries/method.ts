import type { Appraisal } from './appraisal.ts';
import type { Sentence } from './sentence.ts';

export interface SummaryRequest {
  /** In every language, article by article in order of date, each article's in their own order. */
  sentences: readonly Sentence[];
  /** The language to quote: the reader's where the story has it. Some sentence is in it. */
  lang: string;
  /** The most words in the summary. */
  words: number;
  /** The encoder's unit vector for each sentence given, encoded once. Absent without the model. */
  vectors?: (sentences: readonly Sentence[]) => Promise<Float32Array[]>;
  /** A sentence's vector if it has one already, which costs no encoding. */
  knownVector?: (sentence: Sentence) => Float32Array | undefined;
  /** It stands above the summary. */
  title?: Sentence;
  /** What the sentences are good for. Without it they are judged by their words. */
  appraisal?: Appraisal;
  /** The texts of the summary that stands, for a method that would rather keep them. */
  previous?: readonly string[];
}

/** Chooses among the request's sentences, and gives them in reading order. With none, the title stands in. */
export type SummaryMethod = (request: SummaryRequest) => Promise<Sentence[]>;

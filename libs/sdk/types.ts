import type { z } from 'zod';
import type { articleSchema } from '../events/index.ts';

/** What `summarize` and `compare` take, and what a producer may write to `articles`. */
export type Article = z.input<typeof articleSchema>;

export interface SummarizeOptions {
  /** The reader's language; `en` unless given. Articles in the others still count. */
  lang?: string;
  /** The most words in the summary; 100 unless given. */
  words?: number;
  /** A folder that holds the model, in place of a download. */
  model?: string;
  /** Gives up the download or the encoding, and rejects with its reason. */
  signal?: AbortSignal;
}

export interface CompareOptions extends SummarizeOptions {
  /** The most words in `comparison`; 250 unless given. `claims` is whole either way. */
  words?: number;
  /** What to compare; `language` unless given. */
  by?: 'language' | 'source' | 'country';
}

import {
  bigramOverlap,
  type Lines,
  skipBigramOverlap,
  subsequenceOverlap,
  unigramOverlap,
} from './overlap.ts';

const OVERLAPS = {
  'ROUGE-1': unigramOverlap,
  'ROUGE-2': bigramOverlap,
  'ROUGE-L': subsequenceOverlap,
  'ROUGE-SU4': skipBigramOverlap,
};

export type RougeMetric = keyof typeof OVERLAPS;

export const ROUGE_METRICS = Object.keys(OVERLAPS) as RougeMetric[];

export interface RougeScore {
  recall: number;
  precision: number;
  f1: number;
}

const ratio = (part: number, whole: number) => (whole === 0 ? 0 : part / whole);

function linesOf(text: string): Lines {
  return text.split('\n').map(rougeTokens);
}

/**
 * Scores a summary as `ROUGE-1.5.5 -f A` does: hits are pooled over the references, with no stemming,
 * stop words or truncation. ROUGE-L takes each line for a sentence.
 */
export function rouge(metric: RougeMetric, summary: string, references: readonly string[]): RougeScore {
  const lines = linesOf(summary);
  let hits = 0;
  let inSummary = 0;
  let inReferences = 0;
  for (const reference of references) {
    const overlap = OVERLAPS[metric](lines, linesOf(reference));
    hits += overlap.hits;
    inSummary += overlap.inSummary;
    inReferences += overlap.inReference;
  }
  const recall = ratio(hits, inReferences);
  const precision = ratio(hits, inSummary);
  return { recall, precision, f1: ratio(2 * recall * precision, recall + precision) };
}

/** The score of a system: each story counts the same. */
export function meanScore(scores: readonly RougeScore[]): RougeScore {
  const mean = (part: keyof RougeScore) =>
    ratio(
      scores.reduce((sum, score) => sum + score[part], 0),
      scores.length,
    );
  return { recall: mean('recall'), precision: mean('precision'), f1: mean('f1') };
}

/** Scripts that put no space between words. A run of their letters is a clause, so each letter counts alone. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const WORD_PART = String.raw`[\p{L}\p{M}\p{N}]`;
const TOKEN = new RegExp(`(?=${WORD_PART})[${UNSPACED}]\\p{M}*|(?:(?![${UNSPACED}])${WORD_PART})+`, 'gu');

/** Runs of letters, marks and numbers, in lower case. The original scorer keeps ASCII alone. */
export function rougeTokens(text: string): string[] {
  return text.normalize('NFC').toLowerCase().match(TOKEN) ?? [];
}

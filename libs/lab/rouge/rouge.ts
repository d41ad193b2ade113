import { tally } from '../../platform/collections/index.ts';

/** A text as the tokens of each of its lines. */
type Lines = readonly (readonly string[])[];

/** How many units a summary and one reference have in common, and how many each has. */
interface Overlap {
  hits: number;
  inSummary: number;
  inReference: number;
}

/** A unit is a hit no more often than either list holds it. */
function clippedHits(ours: readonly string[], theirs: readonly string[]): number {
  const available = tally(theirs);
  let hits = 0;
  for (const [unit, count] of tally(ours)) hits += Math.min(count, available.get(unit) ?? 0);
  return hits;
}

function overlapOf(unitsOf: (tokens: readonly string[]) => readonly string[]) {
  return (summary: Lines, reference: Lines): Overlap => {
    const ours = unitsOf(summary.flat());
    const theirs = unitsOf(reference.flat());
    return { hits: clippedHits(ours, theirs), inSummary: ours.length, inReference: theirs.length };
  };
}

/** Ordered pairs with at most `gap` tokens between them. */
function pairs(tokens: readonly string[], gap: number): string[] {
  return tokens.flatMap((first, at) =>
    tokens.slice(at + 1, at + 2 + gap).map((second) => `${first} ${second}`),
  );
}

const unigramOverlap = overlapOf((tokens) => tokens);
const bigramOverlap = overlapOf((tokens) => pairs(tokens, 0));
/** ROUGE-1.5.5 counts a unigram only where a pair begins, so the last token is none. */
const skipBigramOverlap = overlapOf((tokens) => [...tokens.slice(0, -1), ...pairs(tokens, 4)]);

/** The places in `reference` of one longest common subsequence. Ties go the way of ROUGE-1.5.5. */
function commonSubsequence(reference: readonly string[], summary: readonly string[]): number[] {
  const width = summary.length + 1;
  const lengths = new Uint32Array((reference.length + 1) * width);
  const length = (i: number, j: number) => lengths[i * width + j] ?? 0;
  for (let i = 1; i <= reference.length; i++) {
    for (let j = 1; j < width; j++) {
      lengths[i * width + j] =
        reference[i - 1] === summary[j - 1]
          ? length(i - 1, j - 1) + 1
          : Math.max(length(i - 1, j), length(i, j - 1));
    }
  }
  const places: number[] = [];
  for (let i = reference.length, j = summary.length; i > 0 && j > 0; ) {
    if (reference[i - 1] === summary[j - 1]) {
      places.push(--i);
      j--;
    } else if (length(i - 1, j) >= length(i, j - 1)) i--;
    else j--;
  }
  return places;
}

/** Summary-level LCS: each reference line meets every summary line, and its matched places are united. */
function subsequenceOverlap(summary: Lines, reference: Lines): Overlap {
  const matched = reference.flatMap((line) => {
    const places = new Set(summary.flatMap((other) => commonSubsequence(line, other)));
    return line.filter((_, at) => places.has(at));
  });
  const ours = summary.flat();
  return { hits: clippedHits(matched, ours), inSummary: ours.length, inReference: reference.flat().length };
}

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
  const overlaps = references.map((reference) => OVERLAPS[metric](lines, linesOf(reference)));
  const total = (part: keyof Overlap) => overlaps.reduce((sum, overlap) => sum + overlap[part], 0);
  const recall = ratio(total('hits'), total('inReference'));
  const precision = ratio(total('hits'), total('inSummary'));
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

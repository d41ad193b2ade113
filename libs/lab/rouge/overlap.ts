/** A text as the tokens of each of its lines. */
export type Lines = readonly (readonly string[])[];

/** How many units a summary and one reference have in common, and how many each has. */
export interface Overlap {
  hits: number;
  inSummary: number;
  inReference: number;
}

function tally(units: readonly string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const unit of units) counts.set(unit, (counts.get(unit) ?? 0) + 1);
  return counts;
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

export const unigramOverlap = overlapOf((tokens) => tokens);
export const bigramOverlap = overlapOf((tokens) => pairs(tokens, 0));
/** ROUGE-1.5.5 counts a unigram only where a pair begins, so the last token is none. */
export const skipBigramOverlap = overlapOf((tokens) => [...tokens.slice(0, -1), ...pairs(tokens, 4)]);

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
export function subsequenceOverlap(summary: Lines, reference: Lines): Overlap {
  const matched = reference.flatMap((line) => {
    const places = new Set(summary.flatMap((other) => commonSubsequence(line, other)));
    return line.filter((_, at) => places.has(at));
  });
  const ours = summary.flat();
  return { hits: clippedHits(matched, ours), inSummary: ours.length, inReference: reference.flat().length };
}

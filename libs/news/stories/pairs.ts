import type { Sketch } from './sketch.ts';

const HOUR = 3_600_000;

/** Shares and means, over the pairs of an article from each side. */
export interface Pairs {
  sameLanguage: number;
  sameOutlet: number;
  sameBoilerplate: number;
  bothLatin: number;
  bothWithText: number;
  bothWithNumbers: number;
  bothDated: number;
  /** The logarithm of the number of words of the shorter. */
  length: number;
  meanHours: number;
  leastHours: number;
}

export function comparePairs(ours: readonly Sketch[], theirs: readonly Sketch[]): Pairs {
  const share = 1 / (ours.length * theirs.length);
  const pairs = {
    sameLanguage: 0,
    sameOutlet: 0,
    sameBoilerplate: 0,
    bothLatin: 0,
    bothWithText: 0,
    bothWithNumbers: 0,
    bothDated: 0,
    length: 0,
    meanHours: 0,
    leastHours: Number.POSITIVE_INFINITY,
  };
  for (const a of ours) {
    for (const b of theirs) {
      const hours = Math.abs(a.time - b.time) / HOUR;
      if (a.lang === b.lang) pairs.sameLanguage += share;
      if (a.outlet.name === b.outlet.name) pairs.sameOutlet += share;
      if (shareBoilerplate(a, b)) pairs.sameBoilerplate += share;
      if (a.latin && b.latin) pairs.bothLatin += share;
      if (a.hasText && b.hasText) pairs.bothWithText += share;
      if (a.terms.numbers.length > 0 && b.terms.numbers.length > 0) pairs.bothWithNumbers += share;
      if (a.dated && b.dated) pairs.bothDated += share;
      pairs.length += Math.log1p(Math.min(a.terms.words.length, b.terms.words.length)) * share;
      pairs.meanHours += hours * share;
      pairs.leastHours = Math.min(pairs.leastHours, hours);
    }
  }
  return pairs;
}

function shareBoilerplate(a: Sketch, b: Sketch): boolean {
  return !(a.hasText && b.hasText) && a.sentences.length > 0 && a.sentences[0] === b.sentences[0];
}

import type { Test } from './compile.ts';
import { chiefLabel, labelOf } from './searchable.ts';

/** The cosine from which a story is about what was asked. One that has the words is at least this near. */
export const NEAR = 0.45;
/** What having the very words adds to a story's cosine, and what twice the publishers add. */
const WORDS_BONUS = 0.15;
const COVERAGE_BONUS = 0.04;

/** The order of a search by meaning. */
export function relevanceOf(cosine: number, hasWords: boolean, publishers: number): number {
  return cosine + (hasWords ? WORDS_BONUS : 0) + COVERAGE_BONUS * Math.log2(Math.max(1, publishers));
}

/** Texts that mean nothing. An encoder puts every word that it does not know near them, and near vague headlines. */
export const NONSENSE = [
  ...['xqzvw', 'blorptang', 'kjhgfd mnbvc', 'zurfenalik', 'wpeoir'],
  ...['ыфвапр', 'ضصثقف', 'Tarvosky', 'Okumbale', 'QXR47'],
];
/** A story must be nearer to a query than nonsense is, by this share of the way that is left. */
const MARGIN = 0.3;

/** The cosine from which a story is about a query that has this cosine with the mean of `NONSENSE`. */
export function leastCosineFor(vagueness: number): number {
  return Math.max(NEAR, vagueness + MARGIN * (1 - vagueness));
}

/** A story that is chiefly about a name ranks as if it were so much later than one that only mentions it. */
export const CHIEF_BONUS = 3 * 24 * 3_600_000;

/** A story with one of these labels is chiefly about a name or a country that the test asks for. */
export function chiefLabelsOf(test: Test): string[] {
  if (test.kind === 'all' || test.kind === 'any') return test.of.flatMap(chiefLabelsOf);
  if (test.kind === 'text') return test.place ? [labelOf('place', test.place)] : [];
  return test.kind === 'labels' ? test.labels.map(chiefLabel) : [];
}

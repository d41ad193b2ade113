/** The cosine from which a story is about what was asked. One that has the words is at least this near. */
export const NEAR = 0.45;
/** What having the very words adds to a story's cosine, and what twice the publishers add. */
const WORDS_BONUS = 0.15;
const COVERAGE_BONUS = 0.04;

/** The order of a search by meaning. */
export function relevanceOf(cosine: number, hasWords: boolean, publishers: number): number {
  return cosine + (hasWords ? WORDS_BONUS : 0) + COVERAGE_BONUS * Math.log2(Math.max(1, publishers));
}

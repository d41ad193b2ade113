/** Twice the publishers rank as high as a report that is this much later. */
const DOUBLING = 12 * 3_600_000;
/** A further language counts as this share of a publisher. */
const LANGUAGE_WEIGHT = 0.5;

/** The higher, the nearer to the top of the list. It needs no clock, so that an index can hold it. */
export function rankOf(publishers: number, languages: number, latestReport: number): number {
  const reach = Math.max(1, publishers + LANGUAGE_WEIGHT * (languages - 1));
  return Math.round(latestReport + DOUBLING * Math.log2(reach));
}

import type { WrittenNumber } from './numbers.ts';

export type Amount = Pick<WrittenNumber, 'value' | 'step' | 'hedged'>;

/** How far a round figure may lie from an exact one, as a share of it: "100" is not 140 rounded. */
const SLACK = 0.1;
/** "More than 100" may well be 120. */
const HEDGED_SLACK = 0.25;
/** Below this, people give the count itself: "10 dead" is not 11 rounded. */
const LEAST_ROUNDED_COUNT = 50;
/** Counts further apart than this factor are of different things, such as a town's and a country's. */
const WIDEST_GAP = 30;

/** Whether two figures are near enough to count the same thing. */
export function areOfOneScale(a: Amount, b: Amount): boolean {
  return Math.max(a.value, b.value) <= WIDEST_GAP * Math.max(1, Math.min(a.value, b.value));
}

/** Whether two figures are equal, or one is the other rounded up or down. */
export function agree(a: Amount, b: Amount): boolean {
  return a.value === b.value || rounds(a, b) || rounds(b, a);
}

function rounds(round: Amount, exact: Amount): boolean {
  if (round.step <= exact.step) return false;
  const gap = Math.abs(round.value - exact.value);
  if (round.hedged) return gap < round.step && gap <= round.value * HEDGED_SLACK;
  if (exact.step >= 1 && round.value < LEAST_ROUNDED_COUNT) return false;
  return gap <= round.step / 2 && gap <= round.value * SLACK;
}

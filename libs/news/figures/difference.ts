import type { WrittenNumber } from '../../language/numbers/index.ts';

type Amount = Pick<WrittenNumber, 'value' | 'step' | 'hedged'>;

/** How far a round figure may lie from an exact one, as a share of it: "100" is not 140 rounded. */
const SLACK = 0.06;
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
  const isOnOtherSide = round.hedged === (exact.value < round.value ? 'over' : 'under');
  if (round.hedged && !isOnOtherSide) return gap < round.step && gap <= round.value * HEDGED_SLACK;
  if (exact.step >= 1 && round.value < LEAST_ROUNDED_COUNT) return false;
  return gap <= round.step / 2 && gap <= round.value * SLACK;
}

/** One article's value for a quantity. */
interface Report extends Amount {
  publisher: string;
  /** In milliseconds. */
  time: number;
}

interface Difference<T> {
  /** `revised`: each value took the place of the one before. `disputed`: they stand side by side. */
  kind: 'revised' | 'disputed';
  /** The reports of each value, earliest first, and the values in the order that they appeared. */
  values: T[][];
}

/** Reports closer in time than this had the same facts to go on. */
const TIME_TO_LEARN_MORE = 60 * 60 * 1000;

/** How the reports of one quantity differ, if they do by more than rounding. */
export function differenceOf<T extends Report>(reports: readonly T[]): Difference<T> | undefined {
  const values: T[][] = [];
  for (const report of reports.toSorted((a, b) => a.time - b.time)) {
    const same = values.find((value) => value.every((other) => agree(other, report)));
    if (same) same.push(report);
    else values.push([report]);
  }
  if (values.length < 2) return undefined;
  const revised = values.slice(1).every((later, index) => replaces(later, values[index] ?? []));
  return { kind: revised ? 'revised' : 'disputed', values };
}

/**
 * A value replaces another if that one was not reported again, and either its own publisher changed it, or
 * it is a higher count some time later. A lower count from someone else is a disagreement, however late.
 */
function replaces(later: readonly Report[], earlier: readonly Report[]): boolean {
  const [first, last] = [later[0], earlier.at(-1)];
  if (!first || !last || first.time <= last.time) return false;
  if (later.some(({ publisher }) => earlier.some((report) => report.publisher === publisher))) return true;
  return first.value > last.value && first.time - last.time >= TIME_TO_LEARN_MORE;
}

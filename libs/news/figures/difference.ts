import { type Amount, agree } from './rounding.ts';

/** One article's value for a quantity. */
export interface Report extends Amount {
  publisher: string;
  /** In milliseconds. */
  time: number;
}

export interface Difference<T> {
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

import type { Article } from '../../libs/events/index.ts';
import { groupBy } from '../../libs/platform/collections/index.ts';

/** What was measured, and its figures. */
export type Row = { what: string; [figure: string]: string | number | number[] | undefined };
export type Rows = AsyncIterable<Row>;

export const DAY = 86_400_000;

/** An undated article counts as of now, as it does in a replay. */
export const dateOf = ({ published }: Article) => (published ? Date.parse(published) : Date.now());

export const daysOf = (articles: Article[]) =>
  (quantile(articles.map(dateOf), 1) - quantile(articles.map(dateOf), 0)) / DAY;

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The least value that this share of them does not exceed. */
export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * values.length) - 1)] ?? Number.NaN;

export const spread = (ms: number[]) => ({
  medianMs: quantile(ms, 0.5),
  p95Ms: quantile(ms, 0.95),
  mostMs: quantile(ms, 1),
});

/** Of the whole process, on all threads. */
export const cpuMs = () => Object.values(process.cpuUsage()).reduce((user, system) => user + system) / 1000;

export async function costOf(work: () => Promise<unknown>) {
  const [start, cpuBefore] = [performance.now(), cpuMs()];
  await work();
  return { seconds: (performance.now() - start) / 1000, cpuSeconds: (cpuMs() - cpuBefore) / 1000 };
}

/** The different values with their counts, the commonest first. */
export const commonest = (values: string[]) =>
  [...groupBy(values, String)]
    .map(([value, { length }]) => ({ value, length }))
    .sort((a, b) => b.length - a.length);

import { setTimeout } from 'node:timers/promises';
import { type Article, articleId, topics } from '../../../libs/events/index.ts';
import type { Rig } from './rig.ts';
import { STAGES } from './throughput.ts';

/** How long articles arrive for, in seconds. */
const DURATION = 30;

export interface Latency {
  /** Articles that open a story are published at once; the others may wait for the debounce. */
  what: 'opening' | 'joining' | 'all';
  articles: number;
  /** In seconds. */
  median: number;
  p95: number;
}

/** The time from an article's arrival to the commit of the first revision that has it, at a steady rate. */
export async function latency(
  rig: Rig,
  articles: readonly Article[],
  rate: number,
  signal: AbortSignal,
): Promise<Latency[]> {
  const arriving = articles.slice(-Math.ceil(rate * DURATION));
  const running = await rig.start(STAGES);
  const arrivals = new Map<string, number>();
  const start = Date.now();
  for (const [index, article] of arriving.entries()) {
    // A late call counts against the monitor, whose work made it late.
    const due = start + (index * 1000) / rate;
    await setTimeout(Math.max(0, due - Date.now()), undefined, { signal });
    arrivals.set(articleId(article), due);
    await rig.publish([article]);
  }
  await running.drain();

  const delays = { opening: [] as number[], joining: [] as number[] };
  for await (const { value, time } of rig.runtime.read(topics.summaries, { follow: false })) {
    const kind = value.data.revision === 1 ? delays.opening : delays.joining;
    for (const id of value.data.changes.articlesAdded) {
      const arrived = arrivals.get(id);
      if (arrived !== undefined) kind.push((time - arrived) / 1000);
      arrivals.delete(id);
    }
  }
  const groups = { ...delays, all: [...delays.opening, ...delays.joining] };
  return (['opening', 'joining', 'all'] as const).flatMap((what) => {
    const sorted = groups[what].sort((a, b) => a - b);
    const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1] as number;
    return sorted.length > 0 ? [{ what, articles: sorted.length, median: at(0.5), p95: at(0.95) }] : [];
  });
}

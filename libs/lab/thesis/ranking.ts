import type { Sentence, SummaryRequest } from '../../news/summaries/index.ts';
import type { Similarities } from './similarity.ts';

export interface Ranking {
  /** For each sentence; higher is better. */
  scores: readonly number[];
  /** What strategy B finds a foreign sentence's counterpart by. */
  similarities?: Similarities;
  /** A sentence more similar than this to a chosen one is passed over. */
  repeatAbove?: number;
}

/** Scores sentences, whatever the language and length of the summary. `encode` is the request's `vectors`. */
export type Ranker = (sentences: readonly Sentence[], encode: SummaryRequest['vectors']) => Promise<Ranking>;

const DAMPING = 0.85;
const TOLERANCE = 1e-10;

/**
 * Weighted PageRank: `weights[i][j]` is the edge from i to j. A negative weight is no edge, and a node
 * with no edge gives its rank to all. The ranks sum to 1.
 */
export function pageRank(weights: readonly Float32Array[]): number[] {
  const size = weights.length;
  const totals = weights.map((row) => row.reduce((sum, weight) => sum + Math.max(0, weight), 0));
  let ranks = weights.map(() => 1 / size);
  for (let change = Infinity; change > TOLERANCE; ) {
    const received = new Float64Array(size);
    let givenToAll = 1;
    for (const [from, row] of weights.entries()) {
      const total = totals[from];
      if (!total) continue;
      const passed = DAMPING * (ranks[from] ?? 0);
      givenToAll -= passed;
      for (let to = 0; to < size; to++) {
        received[to] = (received[to] ?? 0) + (Math.max(0, row[to] ?? 0) * passed) / total;
      }
    }
    const next = Array.from(received, (rank) => rank + givenToAll / size);
    change = ranks.reduce((sum, rank, at) => sum + Math.abs(rank - (next[at] ?? 0)), 0);
    ranks = next;
  }
  return ranks;
}

import type { Evidence, Scorer } from '../../news/summaries/index.ts';

export interface Example extends Evidence {
  /** From 0 to 1. */
  target: number;
}

/** On the square of a weight, for an input whose spread is 1. */
const PENALTY = 4;
/** Rounds of Newton's method, and the sweeps over the weights that solve each. */
const ROUNDS = 6;
const SWEEPS = 25;

interface Column {
  /** Less their mean. */
  values: Float64Array;
  mean: number;
  penalty: number;
  weight: number;
}

/**
 * Logistic regression on the examples' features and, given `probePenalty`, on each dimension of their vectors.
 * It goes one weight at a time, since hundreds of them are too many to solve for at once.
 */
export function fitProbedScorer(examples: readonly Example[], probePenalty?: number): Scorer {
  const columnOf = (input: (example: Example) => number, penalty?: number): Column => {
    const values = Float64Array.from(examples, input);
    const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
    const centred = values.map((value) => value - mean);
    const variance = centred.reduce((sum, value) => sum + value * value, 0) / values.length;
    return { values: centred, mean, penalty: penalty ?? PENALTY * Math.max(variance, 0.01), weight: 0 };
  };
  const names = [...new Set(examples.flatMap(({ features }) => Object.keys(features)))];
  const named = names.map((name) => columnOf(({ features }) => features[name] ?? 0));
  const width = (probePenalty && examples[0]?.vector?.length) || 0;
  const probe = Array.from({ length: width }, (_, at) =>
    columnOf(({ vector }) => vector?.[at] ?? 0, probePenalty),
  );
  const constant = { values: new Float64Array(examples.length).fill(1), mean: -1, penalty: 0.01, weight: 0 };
  const columns = [constant, ...named, ...probe];

  const odds = new Float64Array(examples.length);
  for (let round = 0; round < ROUNDS; round++) improve(columns, odds, examples);
  return {
    weights: Object.fromEntries(names.map((name, at) => [name, rounded(named[at]?.weight ?? 0)])),
    bias: rounded(-columns.reduce((sum, { mean, weight }) => sum + mean * weight, 0)),
    ...(width > 0 && { probe: probe.map(({ weight }) => rounded(weight)) }),
  };
}

/** One round, which updates the weights and the examples' log odds in place. */
function improve(columns: readonly Column[], odds: Float64Array, examples: readonly Example[]): void {
  const chances = odds.map((value) => 1 / (1 + Math.exp(-value)));
  const curves = chances.map((chance) => Math.max(1e-3, chance * (1 - chance)));
  const errors = chances.map((chance, at) => (examples[at] as Example).target - chance);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const column of columns) {
      const { values, penalty } = column;
      let slope = -penalty * column.weight;
      let curve = penalty;
      for (let at = 0; at < values.length; at++) {
        const value = values[at] as number;
        slope += value * (errors[at] as number);
        curve += value * value * (curves[at] as number);
      }
      const step = slope / curve;
      column.weight += step;
      for (let at = 0; at < values.length; at++) {
        const change = step * (values[at] as number);
        (odds[at] as number) += change;
        (errors[at] as number) -= change * (curves[at] as number);
      }
    }
  }
}

const rounded = (value: number) => Number(value.toFixed(3));

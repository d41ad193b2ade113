import { Matrix, solve } from 'ml-matrix';
import { addScaled, dot } from '../../vectors/dense/index.ts';

export interface Model<Name extends string> {
  weights: Partial<Record<Name, number>>;
  bias: number;
}

export function oddsOf<Name extends string>(
  { weights, bias }: Model<Name>,
  features: Record<Name, number>,
): number {
  let odds = bias;
  for (const name in weights) odds += (weights[name] ?? 0) * features[name];
  return odds;
}

export function probabilityOf(odds: number): number {
  return 1 / (1 + Math.exp(-odds));
}

/** The log odds of a probability, which are finite even for 0 and 1. */
export function logit(probability: number): number {
  return Math.log((probability + 1e-4) / (1 - probability + 1e-4));
}

/** Newton's method is within rounding of the optimum after fewer. */
const STEPS = 10;

interface Example {
  inputs: number[];
  outcome: boolean;
}

/** Logistic regression with a penalty on the squared weights. Gives the weights, and then the bias. */
export function fitLogistic(examples: readonly Example[], penalty: number): number[] {
  const rows = examples.map(({ inputs, outcome }) => ({ inputs: Float32Array.of(...inputs, 1), outcome }));
  const size = rows[0]?.inputs.length ?? 1;
  const penalties = Array.from({ length: size }, (_, at) => (at < size - 1 ? penalty : penalty / 100));
  const weights = new Float32Array(size);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight, at) => weight * (penalties[at] ?? 0));
    const curvature = Matrix.diag(penalties)
      .to2DArray()
      .map((row) => Float32Array.from(row));
    for (const { inputs, outcome } of rows) {
      const predicted = probabilityOf(dot(inputs, weights));
      addScaled(gradient, inputs, predicted - Number(outcome));
      for (const [at, row] of curvature.entries())
        addScaled(row, inputs, (inputs[at] ?? 0) * predicted * (1 - predicted));
    }
    const change = solve(new Matrix(curvature), Matrix.columnVector(gradient)).to1DArray();
    addScaled(weights, Float32Array.from(change), -1);
  }
  return [...weights];
}

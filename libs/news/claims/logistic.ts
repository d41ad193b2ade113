import { Matrix, solve } from 'ml-matrix';

/** Newton's method is within rounding of the optimum after far fewer. */
const STEPS = 25;

export interface Example {
  inputs: number[];
  outcome: boolean;
}

/** Logistic regression with a penalty on the squared weights. Gives the weights, and then the bias. */
export function fitLogistic(examples: readonly Example[], penalty: number): number[] {
  const inputs = new Matrix(examples.map((example) => [...example.inputs, 1]));
  const outcomes = Matrix.columnVector(examples.map(({ outcome }) => Number(outcome)));
  const ridge = Matrix.eye(inputs.columns).mul(penalty);
  ridge.set(inputs.columns - 1, inputs.columns - 1, penalty / 100);
  let weights = Matrix.zeros(inputs.columns, 1);
  for (let step = 0; step < STEPS; step++) {
    const odds = inputs.mmul(weights).to1DArray();
    const predicted = odds.map((value) => 1 / (1 + Math.exp(-value)));
    const errors = Matrix.columnVector(predicted).sub(outcomes);
    const gradient = inputs.transpose().mmul(errors).add(ridge.mmul(weights));
    const weighted = inputs.clone().mulColumnVector(predicted.map((value) => value * (1 - value)));
    weights = weights.sub(solve(inputs.transpose().mmul(weighted).add(ridge), gradient));
  }
  return weights.to1DArray();
}

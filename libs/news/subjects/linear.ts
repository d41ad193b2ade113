import { z } from 'zod';

/** A row of the weights: the input's number, in four bytes, and then the output's and the weight, in one each. */
const ROW = 6;

export const linearSchema = z.object({
  biases: z.array(z.number()),
  step: z.number().describe('What a weight of 1 stands for.'),
  rows: z.base64().describe('The weights that are not 0, in order of input.'),
});

export type PackedLinear = z.infer<typeof linearSchema>;

/** The inputs that are not 0: a term's hash or a vector's dimension, each with its value. */
export interface Inputs {
  at: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** `weights` has, for each input, a weight for each output. Those below `least` are left out. */
export function packLinear(
  biases: ArrayLike<number>,
  weights: ReadonlyMap<number, Float32Array>,
  least: number,
): PackedLinear {
  const kept: [input: number, output: number, weight: number][] = [];
  let largest = Number.MIN_VALUE;
  for (const [input, row] of [...weights].sort(([a], [b]) => a - b)) {
    for (const [output, weight] of row.entries()) {
      if (Math.abs(weight) > least) kept.push([input, output, weight]);
      largest = Math.max(largest, Math.abs(weight));
    }
  }
  const rows = Buffer.alloc(kept.length * ROW);
  for (const [index, [input, output, weight]] of kept.entries()) {
    rows.writeUInt32LE(input, index * ROW);
    rows.writeUInt8(output, index * ROW + 4);
    rows.writeInt8(Math.round((127 * weight) / largest), index * ROW + 5);
  }
  return {
    biases: Array.from(biases, (bias) => Number(bias.toFixed(3)) + 0),
    step: Number((largest / 127).toPrecision(4)),
    rows: rows.toString('base64'),
  };
}

/** Gives the scores of a linear model with several outputs. */
export function linearOf({ biases, step, rows }: PackedLinear): (inputs: Inputs) => number[] {
  const bytes = Buffer.from(rows, 'base64');
  const inputs = Uint32Array.from({ length: bytes.length / ROW }, (_, row) => bytes.readUInt32LE(row * ROW));
  const signed = new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  return ({ at, values }) => {
    const scores = [...biases];
    for (let i = 0; i < at.length; i++) {
      const value = step * (values[i] as number);
      for (let row = firstOf(inputs, at[i] as number); inputs[row] === at[i]; row++)
        (scores[bytes[row * ROW + 4] as number] as number) += value * (signed[row * ROW + 5] as number);
    }
    return scores;
  };
}

function firstOf(sorted: Uint32Array, wanted: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function softmax(scores: readonly number[]): number[] {
  const highest = Math.max(...scores);
  const raised = scores.map((score) => Math.exp(score - highest));
  const sum = raised.reduce((a, b) => a + b);
  return raised.map((value) => value / sum);
}

import { seededRandom } from '../../news/stories/index.ts';
import { type Inputs, type PackedLinear, packLinear, ROUTINE } from '../../news/subjects/index.ts';

export interface Row {
  inputs: Inputs;
  /** The outputs that are true of it. */
  outputs: readonly number[];
}

export interface Training {
  epochs: number;
  rate: number;
  /** The share of the inputs that each step does without, so that none is leant on alone. */
  dropout: number;
  /** An input that fewer rows have is not learnt. */
  fewestRows: number;
  /** A smaller weight is not kept. */
  least: number;
}

/** An output that is this nearly right is left alone, which spares most of the work. */
const NEGLIGIBLE = 0.004;
/** Keeps AdaGrad's first steps for an input from being its largest. */
const FIRST_ENERGY = 0.02;

/** Logistic regression by AdaGrad. The topics exclude each other, and each later output is judged alone. */
export function regress(rows: readonly Row[], width: number, training: Training): PackedLinear {
  const places = placesOf(rows, training.fewestRows);
  const placed = rows.map(({ inputs }) => Int32Array.from(inputs.at, (input) => places.get(input) ?? -1));
  const weights = new Float32Array(places.size * width);
  const energies = new Float32Array(places.size * width).fill(FIRST_ENERGY);
  const biases = priorsOf(rows, width);
  const errors = new Float64Array(width);
  const random = seededRandom(1);
  const steps = training.epochs * rows.length;
  for (let step = 0; step < steps; step++) {
    const index = Math.floor(random() * rows.length);
    const { inputs, outputs } = rows[index] as Row;
    const kept = (placed[index] as Int32Array).map((place) => (random() < training.dropout ? -1 : place));
    const rate = training.rate * (1 - step / steps);
    errors.set(biases);
    for (let i = 0; i < kept.length; i++) {
      const [from, value] = [
        (kept[i] as number) * width,
        (inputs.values[i] as number) / (1 - training.dropout),
      ];
      if (from >= 0)
        for (let k = 0; k < width; k++) (errors[k] as number) += value * (weights[from + k] as number);
    }
    toErrors(errors, outputs);
    for (let k = 0; k < width; k++) {
      const error = errors[k] as number;
      (biases[k] as number) -= 0.01 * rate * error;
      if (Math.abs(error) < NEGLIGIBLE) continue;
      for (let i = 0; i < kept.length; i++) {
        const at = (kept[i] as number) * width + k;
        if (at < 0) continue;
        const slope = error * (inputs.values[i] as number);
        (energies[at] as number) += slope * slope;
        (weights[at] as number) -= (rate * slope) / Math.sqrt(energies[at] as number);
      }
    }
  }
  const byInput = Array.from(
    places,
    ([input, at]) => [input, weights.subarray(at * width, (at + 1) * width)] as const,
  );
  return packLinear(biases, new Map(byInput), training.least);
}

function placesOf(rows: readonly Row[], fewest: number): Map<number, number> {
  const counts = new Map<number, number>();
  for (const { inputs } of rows)
    for (const input of Array.from(inputs.at)) counts.set(input, (counts.get(input) ?? 0) + 1);
  return new Map([...counts].filter(([, count]) => count >= fewest).map(([input], place) => [input, place]));
}

function priorsOf(rows: readonly Row[], width: number): Float64Array {
  return Float64Array.from({ length: width }, (_, output) => {
    const count = rows.filter(({ outputs }) => outputs.includes(output)).length;
    return Math.log((count + 0.5) / (rows.length - count + 0.5));
  });
}

/** Turns scores, in place, into probabilities less the truth. */
function toErrors(scores: Float64Array, truths: readonly number[]): void {
  let sum = 0;
  for (let k = 0; k < scores.length; k++) {
    scores[k] = Math.exp(Math.min(50, scores[k] as number));
    if (k < ROUTINE) sum += scores[k] as number;
  }
  for (let k = 0; k < scores.length; k++)
    (scores[k] as number) /= k < ROUTINE ? sum : 1 + (scores[k] as number);
  for (const truth of truths) (scores[truth] as number) -= 1;
}

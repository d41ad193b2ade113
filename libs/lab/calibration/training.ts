import { type Scorer, seededRandom } from '../../news/stories/index.ts';

export interface Example {
  features: number[];
  /** The share of labelled pairs across the two sides that are of one story. */
  target: number;
}

/** Labels are few, so a strong decay of the weights did better on held-out days than a weak one. */
const TRAINING = { networks: 3, hidden: 8, epochs: 8, batch: 64, rate: 0.01, decay: 0.012 };
type Training = typeof TRAINING;

/** The mean, in log odds, of a few small networks. The same examples give the same scorer. */
export function trainScorer(examples: readonly Example[], changes: Partial<Training> = {}): Scorer {
  const training = { ...TRAINING, ...changes };
  const { centres, spreads, rows } = standardize(examples);
  const networks = Array.from({ length: training.networks }, (_, seed) =>
    train(rows, training, seededRandom(seed)),
  );

  /** The same unit for features as they come, as its share of the mean. */
  const restore = (unit: Float64Array) => {
    const weights = spreads.map((spread, i) => (unit[i] as number) / spread);
    const bias = weights.reduce(
      (sum, weight, i) => sum - weight * (centres[i] as number),
      unit.at(-1) as number,
    );
    return [...weights, bias].map((value) => Number((value / networks.length).toFixed(4)) + 0);
  };
  const hidden = (sign: number) =>
    networks.flatMap((units) => units.filter((_, index) => index > 0 && signOf(index) === sign).map(restore));
  const linears = networks.map(([linear]) => linear as Float64Array);
  const linear = linears.reduce((sum, unit) => sum.map((value, i) => value + (unit[i] as number)));
  return { linear: restore(linear), rising: hidden(1), falling: hidden(-1) };
}

interface Row {
  /** Standardized, with a 1 at the end for the bias. */
  inputs: Float64Array;
  target: number;
}

function standardize(examples: readonly Example[]) {
  const meanOf = (read: (example: Example) => number) =>
    examples.reduce((sum, example) => sum + read(example), 0) / examples.length;
  const centres = (examples[0]?.features ?? []).map((_, i) =>
    meanOf(({ features }) => features[i] as number),
  );
  const spreads = centres.map((centre, i) =>
    Math.max(0.05, Math.sqrt(meanOf(({ features }) => ((features[i] as number) - centre) ** 2))),
  );
  const rows = examples.map(({ features, target }): Row => {
    const inputs = features.map((value, i) => (value - (centres[i] as number)) / (spreads[i] as number));
    return { inputs: Float64Array.from([...inputs, 1]), target };
  });
  return { centres, spreads, rows };
}

/** Unit 0 is linear. The others rise and fall in turn. */
const signOf = (unit: number) => (unit % 2 === 0 ? 1 : -1);

/** Adam on the logistic loss, with a rate that falls to zero. */
function train(rows: readonly Row[], training: Training, random: () => number): Float64Array[] {
  const width = rows[0]?.inputs.length ?? 0;
  const size = width * (training.hidden + 1);
  const weights = Float64Array.from({ length: size }, () => (random() - 0.5) * 0.2);
  const gradient = new Float64Array(size);
  const momentum = new Float64Array(size);
  const energy = new Float64Array(size);
  const steps = Math.min(6000, Math.max(500, Math.ceil((training.epochs * rows.length) / training.batch)));
  for (let step = 0; step < steps; step++) {
    gradient.fill(0);
    for (let n = 0; n < training.batch; n++) {
      addGradient(weights, rows[Math.floor(random() * rows.length)] as Row, gradient);
    }
    const rate = training.rate * (1 - step / steps);
    for (let i = 0; i < size; i++) {
      const decay = i % width === width - 1 ? 0 : training.decay * (weights[i] as number);
      const slope = (gradient[i] as number) / training.batch + decay;
      momentum[i] = 0.9 * (momentum[i] as number) + 0.1 * slope;
      energy[i] = 0.99 * (energy[i] as number) + 0.01 * slope * slope;
      (weights[i] as number) -= (rate * (momentum[i] as number)) / (Math.sqrt(energy[i] as number) + 1e-8);
    }
  }
  return Array.from({ length: training.hidden + 1 }, (_, unit) =>
    weights.slice(unit * width, (unit + 1) * width),
  );
}

function addGradient(weights: Float64Array, { inputs, target }: Row, gradient: Float64Array): void {
  const width = inputs.length;
  const active: number[] = [];
  let odds = 0;
  for (let unit = 0; unit * width < weights.length; unit++) {
    let sum = 0;
    for (let i = 0; i < width; i++) sum += (weights[unit * width + i] as number) * (inputs[i] as number);
    if (unit > 0 && sum <= 0) continue;
    odds += signOf(unit) * sum;
    active.push(unit);
  }
  const error = 1 / (1 + Math.exp(-odds)) - target;
  for (const unit of active) {
    const slope = error * signOf(unit);
    for (let i = 0; i < width; i++) (gradient[unit * width + i] as number) += slope * (inputs[i] as number);
  }
}

import { meanVector } from '../dense/index.ts';
import { LONGEST, lengthOf, products, toDirection } from './direction.ts';
import type { Projection } from './projection.ts';

export interface Sample {
  vector: Float32Array;
  lang: string;
}

/** A language's mean is drawn towards the common one as if by this many texts, so a few cannot mislead it. */
const PRIOR_TEXTS = 20;
/** This share of the mean variance is added in every direction, and more when pairs are few for the width. */
const SHRINKAGE = 0.015;
/** More were no better, and two thirds as many were worse. */
const AXES = 192;
/** The time to find axes grows with the cube of this. Longer vectors are folded onto themselves first. */
const WIDEST = 512;
const AXIS_RANGE = 127;

export function fitMeans(samples: readonly Sample[]): Omit<Projection, 'axes'> {
  const rounded = (vector: Float32Array) => Array.from(vector, (value) => Number(value.toFixed(4)) + 0);
  const mean = meanVector(samples.map(({ vector }) => vector));
  const means: Projection['means'] = {};
  for (const lang of [...new Set(samples.map((sample) => sample.lang))].sort()) {
    const own = samples.filter((sample) => sample.lang === lang).map(({ vector }) => vector);
    if (own.length >= PRIOR_TEXTS)
      means[lang] = rounded(meanVector([...own, ...Array(PRIOR_TEXTS).fill(mean)]));
  }
  return { mean: rounded(mean), means };
}

/**
 * Centres each language, shrinks the directions in which the texts of a pair, which are of one story, differ,
 * and keeps the directions that then tell stories apart best.
 */
export async function fitProjection(
  samples: readonly Sample[],
  pairs: readonly [Sample, Sample][],
): Promise<Projection> {
  // Loaded only here, as the monitor itself never needs it.
  const { EigenvalueDecomposition, Matrix } = await import('ml-matrix');
  const { mean, means } = fitMeans(samples);
  const width = Math.min(WIDEST, mean.length);
  const add = (sum: Float32Array, { vector, lang }: Sample, sign: number) => {
    const centre = means[lang] ?? mean;
    for (let i = 0; i < vector.length; i++) {
      (sum[i % width] as number) += sign * ((vector[i] as number) - (centre[i] as number));
    }
    return sum;
  };
  const centred = (sample: Sample) => add(new Float32Array(width), sample, 1);
  const within = new Matrix(scatterOf(pairs, ([a, b]) => add(centred(a), b, -1), width));
  const overall = new Matrix(scatterOf(samples, centred, width));

  const noise = new EigenvalueDecomposition(within, { assumeSymmetric: true });
  const floor = ((SHRINKAGE + width / pairs.length) * within.trace()) / width || 1;
  const whitener = noise.eigenvectorMatrix.mulRowVector(
    noise.realEigenvalues.map((value) => 1 / Math.sqrt(value + floor)),
  );
  const spread = whitener.transpose().mmul(overall).mmul(whitener);
  // Eigenvectors come in columns, that of the largest eigenvalue last.
  const { eigenvectorMatrix } = new EigenvalueDecomposition(spread, { assumeSymmetric: true });
  const axes = whitener.mmul(eigenvectorMatrix).transpose().to2DArray().slice(-AXES).reverse();

  const scale = AXIS_RANGE / Math.max(...axes.map((axis) => Math.max(...axis.map(Math.abs))));
  const unfolded = (axis: number[]) =>
    mean.map((_, i) => Math.round((axis[i % width] as number) * scale) + 0);
  return { mean, means, axes: axes.map(unfolded) };
}

/** The sum of the outer products of the items' vectors; of too many, an even sample. */
function scatterOf<T>(items: readonly T[], vectorOf: (item: T) => Float32Array, width: number): number[][] {
  const stride = Math.ceil(items.length / LONGEST);
  const taken = items.filter((_, index) => index % stride === 0);
  const columns = Array.from({ length: width }, () => new Float32Array(taken.length));
  for (const [row, item] of taken.entries()) {
    const vector = vectorOf(item);
    for (let i = 0; i < width; i++) (columns[i] as Float32Array)[row] = vector[i] as number;
  }
  const inBytes = columns.map((column) => {
    const { values, scale } = toDirection(column);
    return { values, scale: scale * lengthOf(column) };
  });
  const lower = columns.map((column, i) => products(column, inBytes.slice(0, i + 1)));
  return lower.map((row, i) => lower.map((other, j) => (j <= i ? row[j] : other[i]) as number));
}

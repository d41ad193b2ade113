import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { dotProducts, meanVector } from '../dense/index.ts';
import type { Projection } from './projection.ts';

export interface Sample {
  vector: Float32Array;
  lang: string;
}

/** A language's mean is drawn towards the common one as if by this many texts, so a few cannot mislead it. */
const PRIOR_TEXTS = 20;
/** This share of the mean variance is added in every direction, so that no faint one is blown up. */
const SHRINKAGE = 0.1;
/** Axes are stored as whole numbers up to this one. */
const AXIS_RANGE = 127;

/**
 * Centres each language, shrinks the directions in which texts of one story differ, and keeps the `width`
 * directions that then tell stories apart best. Without pairs it only centres and keeps the principal axes.
 */
export function fitProjection(
  samples: readonly Sample[],
  pairs: readonly [Sample, Sample][],
  width: number,
): Projection {
  const { mean, means } = languageMeans(samples);
  const centred = ({ vector, lang }: Sample) => difference(vector, means.get(lang) ?? mean);
  const whitener =
    pairs.length > 0
      ? inverseRoot(scatterOf(pairs.map(([a, b]) => difference(centred(a), centred(b)))))
      : Matrix.eye(mean.length);
  const spread = whitener
    .transpose()
    .mmul(scatterOf(samples.map(centred)))
    .mmul(whitener);
  const axes = whitener.mmul(eigen(spread).vectors).transpose().to2DArray().slice(-width).reverse();
  const scale = AXIS_RANGE / Math.max(...axes.map((axis) => Math.max(...axis.map(Math.abs))));
  const rounded = (vector: Float32Array) => Array.from(vector, (value) => Number(value.toFixed(4)));
  return {
    mean: rounded(mean),
    means: Object.fromEntries([...means].sort().map(([lang, vector]) => [lang, rounded(vector)])),
    axes: axes.map((axis) => axis.map((value) => Math.round(value * scale) + 0)),
  };
}

function languageMeans(samples: readonly Sample[]) {
  const mean = meanVector(samples.map(({ vector }) => vector));
  const means = new Map<string, Float32Array>();
  for (const lang of new Set(samples.map((sample) => sample.lang))) {
    const own = samples.filter((sample) => sample.lang === lang).map(({ vector }) => vector);
    if (own.length >= PRIOR_TEXTS) means.set(lang, meanVector([...own, ...Array(PRIOR_TEXTS).fill(mean)]));
  }
  return { mean, means };
}

function difference(a: Float32Array, b: Float32Array): Float32Array {
  return a.map((value, i) => value - (b[i] as number));
}

/** The mean of the vectors' outer products. */
function scatterOf(vectors: readonly Float32Array[]): Matrix {
  const columns = Array.from(vectors[0] ?? [], () => new Float32Array(vectors.length));
  for (const [row, vector] of vectors.entries()) {
    for (let i = 0; i < vector.length; i++) (columns[i] as Float32Array)[row] = vector[i] as number;
  }
  return new Matrix(dotProducts(columns, columns).map((row) => Array.from(row))).div(vectors.length);
}

/** Smallest first, a vector in each column. */
function eigen(matrix: Matrix): { values: number[]; vectors: Matrix } {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(matrix, {
    assumeSymmetric: true,
  });
  return { values: realEigenvalues, vectors: eigenvectorMatrix };
}

function inverseRoot(scatter: Matrix): Matrix {
  const { values, vectors } = eigen(scatter);
  const floor = (SHRINKAGE * scatter.trace()) / values.length || 1;
  return vectors.mulRowVector(values.map((value) => 1 / Math.sqrt(value + floor)));
}

import { EigenvalueDecomposition, type Matrix } from 'ml-matrix';
import { addScaled, dotProducts, indexOfLargest, meanVector, unit } from '../../vectors/dense/index.ts';
import { crossProduct, procrustes, transform, type Vectors } from './rotation.ts';

/** A profile keeps its highest similarities, which tell most, and every few of the others. */
const NEAREST = 100;
const STRIDE = 8;

/** The same vectors with the square root of their similarity matrix, in which weak directions count more. */
function halfWhitened(vectors: Vectors): Float32Array[] {
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(crossProduct(vectors, vectors), {
    assumeSymmetric: true,
  });
  const negligible = Math.max(...realEigenvalues) * 1e-6;
  const scales = realEigenvalues.map((value) => (value > negligible ? value ** -0.25 : 0));
  return transform(eigenvectorMatrix.mulRowVector(scales).transpose(), vectors);
}

/** Each word's similarities to all words, sorted: what no rotation or reordering changes. */
function profiles(vectors: Vectors): Float32Array[] {
  const flatter = halfWhitened(vectors);
  const sorted = dotProducts(flatter, flatter).map((row) =>
    unit(row.sort().filter((_, at) => at % STRIDE === 0 || at >= row.length - NEAREST)),
  );
  const mean = meanVector(sorted);
  return sorted.map((profile) => unit(addScaled(profile, mean, -1)));
}

/**
 * A rough rotation from the shape of two sets of equal size, after Artetxe, Labaka and Agirre: a word and its
 * translation have much the same profile.
 */
export function firstGuess(sources: Vectors, targets: Vectors): Matrix {
  const [ours, theirs] = [profiles(sources), profiles(targets)];
  const nearest = (from: Vectors, to: Vectors, among: Vectors) =>
    dotProducts(from, to).map((row) => among[indexOfLargest(row)] as Float32Array);
  return procrustes(
    [...sources, ...nearest(theirs, ours, sources)],
    [...nearest(ours, theirs, targets), ...targets],
  );
}

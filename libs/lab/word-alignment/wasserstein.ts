import { EigenvalueDecomposition, type Matrix } from 'ml-matrix';
import { addScaled, dot, dotProducts, indexOfLargest, meanVector, unit } from '../../vectors/dense/index.ts';
import { crossProduct, procrustes, transform, type Vectors } from './rotation.ts';

const GUESSED_WORDS = 2000;

/** Soft matches between samples of the commonest words shake off a poor guess; sharp ones then settle it. */
const SEARCH = { words: 2500, share: 0.6, temperature: 0.05 };
const POLISH = { words: 4000, share: 1, temperature: 0.03 };
const ROUNDS = [...Array.from({ length: 16 }, () => SEARCH), POLISH, POLISH];

/** Told before each round. It may throw to stop the work. */
export type OnRound = (round: number, rounds: number) => void | Promise<void>;

/** Park and Miller's generator, so that the same files give the same result. */
function randomNumbers(): () => number {
  let state = 1;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/**
 * Wasserstein Procrustes (Grave, Joulin and Berthet): finds the rotation and the matching together, by turns.
 * The vectors are centred, of unit length, and commonest first.
 */
export async function wassersteinProcrustes(
  sources: Vectors,
  targets: Vectors,
  onRound: OnRound,
): Promise<Matrix> {
  const commonest = (vectors: Vectors, most: number) =>
    vectors.slice(0, Math.min(most, sources.length, targets.length));
  const random = randomNumbers();
  let rotation = firstGuess(commonest(sources, GUESSED_WORDS), commonest(targets, GUESSED_WORDS));
  for (const [done, { words, share, temperature }] of ROUNDS.entries()) {
    await onRound(done + 1, ROUNDS.length);
    const sample = (vectors: Vectors) =>
      commonest(vectors, words).filter((_, at) => at === 0 || random() < share);
    const batch = sample(sources);
    rotation = procrustes(batch, blendedMatches(transform(rotation, batch), sample(targets), temperature));
  }
  return rotation;
}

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
function firstGuess(sources: Vectors, targets: Vectors): Matrix {
  const [ours, theirs] = [profiles(sources), profiles(targets)];
  const nearest = (from: Vectors, to: Vectors, among: Vectors) =>
    dotProducts(from, to).map((row) => among[indexOfLargest(row)] as Float32Array);
  return procrustes(
    [...sources, ...nearest(theirs, ours, sources)],
    [...nearest(ours, theirs, targets), ...targets],
  );
}

const BALANCING_ROUNDS = 10;
/** A share below this is left out of a blend, which saves most of the work. */
const LEAST_SHARE = 1e-4;

/**
 * Matches unit vectors by entropic optimal transport: each source is spread over targets so that all targets
 * receive the same, and the more sharply the lower the temperature. Gives each source's blend of targets.
 */
function blendedMatches(sources: Vectors, targets: Vectors, temperature: number): Float32Array[] {
  const kernel = dotProducts(sources, targets);
  for (const row of kernel) {
    const best = row[indexOfLargest(row)] ?? 0;
    for (let at = 0; at < row.length; at++) row[at] = Math.exp(((row[at] ?? 0) - best) / temperature);
  }

  let scales = new Float32Array(targets.length).fill(1);
  for (let round = 0; round < BALANCING_ROUNDS; round++) {
    const received = new Float32Array(targets.length);
    for (const row of kernel) addScaled(received, row, 1 / dot(row, scales));
    scales = received.map((amount) => 1 / amount);
  }

  return kernel.map((row) => {
    const total = dot(row, scales);
    const blend = new Float32Array(targets[0]?.length ?? 0);
    for (let at = 0; at < row.length; at++) {
      const share = ((row[at] ?? 0) * (scales[at] ?? 0)) / total;
      if (share > LEAST_SHARE) addScaled(blend, targets[at] as Float32Array, share);
    }
    return blend;
  });
}

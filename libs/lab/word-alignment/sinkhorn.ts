import { addScaled, dot, dotProducts, indexOfLargest } from '../../vectors/dense/index.ts';
import type { Vectors } from './rotation.ts';

const BALANCING_ROUNDS = 10;
/** A share below this is left out of a blend, which saves most of the work. */
const LEAST_SHARE = 1e-4;

/**
 * Matches unit vectors by entropic optimal transport: each source is spread over targets so that all targets
 * receive the same, and the more sharply the lower the temperature. Gives each source's blend of targets.
 */
export function blendedMatches(sources: Vectors, targets: Vectors, temperature: number): Float32Array[] {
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

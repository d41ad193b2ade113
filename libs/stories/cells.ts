import { seededRandom } from './hash.ts';
import type { Vote } from './postings.ts';

/** The widest vector that has cells, and so the most dimensions of a projection. */
export const WIDTH = 256;
const ROTATIONS = 8;

const random = seededRandom(1);
const signs = Int8Array.from({ length: WIDTH * ROTATIONS }, () => (random() < 0.5 ? -1 : 1));
const rotated = new Float64Array(WIDTH);

/**
 * The fixed random directions along which a vector reaches further than `reach` standard deviations. Vectors
 * that lie close share some of these, so that an inverted index can find them as it finds texts by words.
 */
export function cellsOf(vector: ArrayLike<number>, scale: number, reach: number): Vote[] {
  const cells: Vote[] = [];
  for (let first = 0; first < signs.length; first += WIDTH) {
    rotated.fill(0);
    for (let i = 0; i < vector.length; i++) rotated[i] = (vector[i] as number) * (signs[first + i] as number);
    hadamard(rotated);
    for (let i = 0; i < WIDTH; i++) {
      const value = (rotated[i] as number) * scale;
      if (Math.abs(value) > reach) cells.push([(first + i) * 2 + (value < 0 ? 1 : 0), Math.abs(value)]);
    }
  }
  return cells;
}

/** The Walsh-Hadamard transform, in place, two levels a pass. The length is a power of four. */
function hadamard(values: Float64Array): void {
  for (let step = 1; step < values.length; step *= 4) {
    for (let block = 0; block < values.length; block += step * 4) {
      for (let i = block; i < block + step; i++) {
        const a = values[i] as number;
        const b = values[i + step] as number;
        const c = values[i + 2 * step] as number;
        const d = values[i + 3 * step] as number;
        values[i] = a + b + c + d;
        values[i + step] = a - b + c - d;
        values[i + 2 * step] = a + b - c - d;
        values[i + 3 * step] = a - b - c + d;
      }
    }
  }
}

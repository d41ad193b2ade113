import { lengthOf } from '../../vectors/projection/index.ts';
import { seededRandom } from './hash.ts';
import { entryOf, keyOf, weightOf } from './sparse.ts';

/** A longer vector is folded onto itself. */
const WIDTH = 256;
const ROTATIONS = 8;
/** How far a vector must reach, in standard deviations: it is filed in about 25 cells, and sought in 75. */
const REACH = { filed: 2.5, sought: 2.1 };
/** Turns a reach, which is at most 16, into a byte. */
const WEIGHT_OF_REACH = 15;

const random = seededRandom(1);
const signs = Int8Array.from({ length: WIDTH * ROTATIONS }, () => (random() < 0.5 ? -1 : 1));
const folded = new Float64Array(WIDTH);
const rotated = new Float64Array(WIDTH);

/**
 * The fixed random directions along which a vector reaches far, as entries. Vectors that lie close share some
 * of these, so that an inverted index can find them as it finds texts by words.
 */
function cellsOf(vector: ArrayLike<number>, reach: number): number[] {
  fold(vector);
  const deviation = lengthOf(folded);
  const cells: number[] = [];
  for (let first = 0; first < signs.length; first += WIDTH) {
    rotate(first);
    for (let i = 0; i < WIDTH; i++) {
      const size = Math.abs(rotated[i] as number);
      if (size <= reach * deviation) continue;
      const cell = (first + i) * 2 + ((rotated[i] as number) < 0 ? 1 : 0);
      cells.push(entryOf(cell, Math.floor((size / deviation) * WEIGHT_OF_REACH)));
    }
  }
  return cells;
}

export const soughtCells = (vector: ArrayLike<number>): number[] => cellsOf(vector, REACH.sought);

/** Without their weights, the furthest reach first. */
export function filedCells(vector: ArrayLike<number>): Uint16Array {
  const cells = cellsOf(vector, REACH.filed).sort((a, b) => weightOf(b) - weightOf(a));
  return new Uint16Array(cells.map(keyOf));
}

/** A bit for each of 256 fixed directions. Two vectors differ in the share of them that their angle is of 180°. */
export function signsOf(vector: ArrayLike<number>): Int32Array {
  fold(vector);
  rotate(0);
  const bits = new Int32Array(WIDTH / 32);
  for (let i = 0; i < WIDTH; i++) (bits[i >>> 5] as number) |= Number((rotated[i] as number) < 0) << (i & 31);
  return bits;
}

function fold(vector: ArrayLike<number>): void {
  folded.fill(0);
  for (let i = 0; i < vector.length; i++) (folded[i % WIDTH] as number) += vector[i] as number;
}

function rotate(firstSign: number): void {
  for (let i = 0; i < WIDTH; i++) rotated[i] = (folded[i] as number) * (signs[firstSign + i] as number);
  hadamard(rotated);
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

import { KERNEL } from './generated/kernel.ts';

/** What kernel.wat exports. */
interface Kernel {
  memory: { buffer: ArrayBuffer };
  dot(wide: number, narrow: number, end: number): number;
}

declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

/** A unit vector in bytes: `values` times `scale`. */
export interface Direction {
  values: Int8Array;
  scale: number;
}

const BYTE_RANGE = 127;
const LARGEST_SUM = 2 ** 31 - 1;
/** The longest vector that `products` takes. */
export const LONGEST = 2 ** 16;

/** How many numbers the kernel reads at a time. */
const LANES = 8;

const { memory, dot } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(KERNEL, 'base64')))
  .exports;
const wide = new Int16Array(memory.buffer, 0, LONGEST);
const narrow = new Int8Array(memory.buffer, wide.byteLength, LONGEST);

function largestOf(vector: ArrayLike<number>): number {
  let largest = 0;
  for (let i = 0; i < vector.length; i++) largest = Math.max(largest, Math.abs(vector[i] as number));
  return largest || 1;
}

export function lengthOf(vector: ArrayLike<number>): number {
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] as number) * (vector[i] as number);
  return Math.sqrt(squares);
}

/** Its largest number becomes `steps`. */
export function toDirection(vector: ArrayLike<number>, steps = BYTE_RANGE): Direction {
  const factor = steps / largestOf(vector);
  const values = new Int8Array(vector.length);
  for (let i = 0; i < values.length; i++) values[i] = Math.floor((vector[i] as number) * factor + 0.5);
  return directionOf(values);
}

/** It has a loop of its own, since one that meets every kind of array is several times slower. */
export function directionOf(values: Int8Array): Direction {
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += (values[i] as number) * (values[i] as number);
  return { values, scale: 1 / (Math.sqrt(squares) || 1) };
}

/** The dot product of a vector with each of these, which are as long as it. A missing one gives zero. */
export function products(vector: ArrayLike<number>, others: readonly (Direction | undefined)[]): number[] {
  const { length } = vector;
  const factor = widen(vector);
  const start = narrow.byteOffset;
  return others.map((other) => {
    if (!other) return 0;
    narrow.set(other.values);
    return (dot(0, start, start + length) * other.scale) / factor;
  });
}

/** The cosine of two directions. */
export function closeness(a: Direction, b: Direction): number {
  return (products(a.values, [b])[0] as number) * a.scale;
}

/** Puts a vector into the kernel's memory, as large as it may be there. Gives the factor. */
function widen(vector: ArrayLike<number>): number {
  const { length } = vector;
  const factor = Math.min(2 ** 15 - 1, Math.floor(LARGEST_SUM / BYTE_RANGE / length)) / largestOf(vector);
  for (let i = 0; i < length; i++) wide[i] = Math.floor((vector[i] as number) * factor + 0.5);
  wide.fill(0, length, length + LANES);
  return factor;
}

/** The directions of vectors of one length, end to end, which is several times as quick to search as a list of them. */
export class Directions {
  readonly #scales: number[] = [];
  #values = new Int8Array();

  /** A row that it has, or the next. */
  set(row: number, vector: ArrayLike<number>): void {
    const { values, scale } = toDirection(vector);
    if (this.#values.length <= row * values.length) {
      const grown = new Int8Array(Math.ceil(1.5 * (row + 1)) * values.length);
      grown.set(this.#values);
      this.#values = grown;
    }
    this.#values.set(values, row * values.length);
    this.#scales[row] = scale;
  }

  /** The dot product of a vector with each row. */
  products(vector: ArrayLike<number>): Float32Array {
    const { length } = vector;
    const factor = widen(vector);
    const scales = this.#scales;
    const found = new Float32Array(scales.length);
    const atOnce = Math.floor(LONGEST / length);
    for (let first = 0; first < found.length; first += atOnce) {
      const end = Math.min(found.length, first + atOnce);
      narrow.set(this.#values.subarray(first * length, end * length));
      for (let row = first, at = narrow.byteOffset; row < end; row++, at += length)
        found[row] = (dot(0, at, at + length) * (scales[row] as number)) / factor;
    }
    return found;
  }
}

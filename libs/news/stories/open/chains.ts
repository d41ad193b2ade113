import { HASH_BITS } from '../hash.ts';

/** Keys are below this: a pair of cells, or after those a word. */
export const PAIRS = 2 ** 23;
const KEYS = PAIRS + 2 ** HASH_BITS;
/** A row is one 128-byte stretch of memory: what its owner keeps, then a link for each of its keys. */
export const ROW = { kept: 8, keys: 24, length: 32 };
/** A link is a row's number in 27 bits, and in five the place of the next link in that row, which is never zero. */
const PLACE_BITS = 5;
const PLACE = 2 ** PLACE_BITS - 1;
const NUMBER = 2 ** (32 - PLACE_BITS) - 1;
/** Numbers go round. With no more than half of them in use, that of a dropped row is not mistaken for another's. */
export const MOST_ROWS = 2 ** 26;

type Lanes = [Int32Array, Int32Array, Int32Array];
/** The start of a row is read into this, to have it in the processor's cache for the visit. */
const fetched = new Int32Array(1);

/**
 * An inverted index in packed memory, for rows that come and go in blocks, the oldest first. The rows of one key
 * form a chain from the latest back, so adding one moves nothing.
 */
export class Chains {
  readonly #blockRows: number;
  readonly #blocks: Int32Array[] = [];
  #latest: Int32Array | undefined;
  /** The number of the oldest row. */
  #first: number;

  constructor(blockRows: number, first = 0) {
    this.#blockRows = blockRows;
    this.#first = first;
  }

  /** Takes over a block. Its rows have their keys in place of their links, with -1 for none. */
  append(block: Int32Array): void {
    this.#latest ??= new Int32Array(KEYS);
    const latest = this.#latest;
    const start = this.#first + this.#blocks.length * this.#blockRows;
    for (let row = 0; row < this.#blockRows; row++) {
      const link = (start + row) << PLACE_BITS;
      for (let place = ROW.kept, at = row * ROW.length + place; place < ROW.length; place++, at++) {
        const key = block[at] as number;
        if (key < 0) continue;
        block[at] = latest[key] as number;
        latest[key] = link | place;
      }
    }
    this.#blocks.push(block);
  }

  /** Drops the oldest block, of which this is a copy with its keys. */
  dropOldest(block: Int32Array): void {
    const latest = this.#latest as Int32Array;
    block.forEach((key, at) => {
      if (at % ROW.length < ROW.kept || key < 0) return;
      if (this.#rowOf(latest[key] as number) < this.#blockRows) latest[key] = 0;
    });
    this.#blocks.shift();
    this.#first = (this.#first + this.#blockRows) & NUMBER;
  }

  /**
   * Visits the latest `depth` rows of each key, with the key's place in the list. Rows count from the oldest. All
   * chains advance in step, so that the processor can wait for many places in memory at once.
   */
  walk(keys: readonly number[], depth: number, visit: (row: number, place: number) => void): void {
    const [latest, blocks, blockRows] = [this.#latest, this.#blocks, this.#blockRows];
    if (!latest) return;
    const rows = blocks.length * blockRows;
    const [links, places, found] = [0, 0, 0].map(() => new Int32Array(keys.length)) as Lanes;
    for (let i = 0; i < keys.length; i++) {
      links[i] = latest[keys[i] as number] as number;
      places[i] = i;
    }
    for (let step = 0, open = keys.length; step < depth && open > 0; step++) {
      let kept = 0;
      for (let i = 0; i < open; i++) {
        const row = this.#rowOf(links[i] as number);
        if (links[i] === 0 || row >= rows) continue;
        links[kept] = links[i] as number;
        places[kept] = places[i] as number;
        found[kept++] = row;
      }
      open = kept;
      // This loop does nothing else, so that many of its reads are under way at once.
      for (let i = 0; i < open; i++) {
        const number = ((found[i] as number) / blockRows) | 0;
        const start = ((found[i] as number) - number * blockRows) * ROW.length;
        const block = blocks[number] as Int32Array;
        links[i] = block[start + ((links[i] as number) & PLACE)] as number;
        fetched[0] = block[start] as number;
      }
      for (let i = 0; i < open; i++) visit(found[i] as number, places[i] as number);
    }
  }

  /** In how many bits what a row keeps differs from these numbers. */
  distance(row: number, bits: Int32Array): number {
    const block = this.#blocks[(row / this.#blockRows) | 0] as Int32Array;
    const start = (row % this.#blockRows) * ROW.length;
    let counts = 0;
    for (let i = 0; i < ROW.kept; i++) {
      let set = (block[start + i] as number) ^ (bits[i] as number);
      set -= (set >>> 1) & 0x55555555;
      set = (set & 0x33333333) + ((set >>> 2) & 0x33333333);
      counts = (counts + ((set + (set >>> 4)) & 0x0f0f0f0f)) | 0;
    }
    return (counts & 255) + ((counts >>> 8) & 255) + ((counts >>> 16) & 255) + (counts >>> 24);
  }

  #rowOf(link: number): number {
    return ((link >>> PLACE_BITS) - this.#first) & NUMBER;
  }
}

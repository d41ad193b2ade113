import { bytes, type State, sortable, type Table } from '../../../stream/state/index.ts';
import { signsOf } from '../cells.ts';
import type { Sketch } from '../sketch.ts';
import { type Entries, keyOf, weightOf } from '../sparse.ts';
import { Chains, PAIRS, ROW } from './chains.ts';
import type { Query } from './query.ts';
import { ID_BYTES } from './story.ts';

/** A sketch is filed under each pair of its six best cells, and under nine words: the 24 keys of a row. */
const FILED = { cells: 6, words: 9 };
/** How many cells are paired in a search, and how many words of each sketch are looked up. */
const SOUGHT = { cells: 32, words: 12 };
/** Only so many of a key's latest sketches are looked at, which bounds a search. A pair has twelve in 7 million. */
const DEPTH = { pairs: 12, words: 32 };
/** Of their 256 signs, two gists differ in so many at a cosine of about a half. */
const FURTHEST = 86;
/** The least part of an article's squared weights that must be in words which the other has too. */
const LEAST_SHARED = 0.15 * 255 ** 2;
const SHORTLIST = 16;

/** In the store, a block is its time, its stories' ids, and for each sketch so many numbers: signs, words and cells. */
const TIME_BYTES = 8;
const STORED = ROW.kept + FILED.words + FILED.cells;

interface Filed {
  storyId: string;
  sketch: Pick<Sketch, 'gist' | 'cells'> & { terms: { words: Entries } };
}

/** The blocks from `first`, up to and without `next`. */
export interface Span {
  first: number;
  next: number;
}

/**
 * Finds stories by the sketches that are no longer recent. Of each it keeps 136 bytes, outside the heap: its story's
 * id as it then was, the signs of its gist, and its links. Nothing is taken out but whole blocks, so what it finds may
 * since have merged or closed.
 */
export class Earlier {
  readonly #table: Table<Uint8Array>;
  readonly #span: Span;
  readonly #blockRows: number;
  readonly #mostBlocks: number;
  readonly #chains: Chains;
  readonly #blocks: { time: number; ids: Buffer }[] = [];

  /** The caller stores the span, which this changes. */
  constructor(state: State, span: Span, blockRows: number, mostRows: number) {
    this.#table = state.table('cluster-earlier', bytes);
    this.#span = span;
    this.#blockRows = blockRows;
    this.#mostBlocks = Math.ceil(mostRows / blockRows);
    this.#chains = new Chains(blockRows);
    while (span.next - span.first > this.#mostBlocks) this.#table.delete(sortable(span.first++));
    for (let number = span.first; number < span.next; number++) this.#load(this.#stored(number));
  }

  /** Takes a block's worth of sketches at this event time. */
  add(block: readonly Filed[], time: number): void {
    if (this.#blocks.length === this.#mostBlocks) this.#dropOldest();
    const start = TIME_BYTES + block.length * ID_BYTES;
    const stored = Buffer.alloc(start + block.length * STORED * Int32Array.BYTES_PER_ELEMENT);
    const numbers = new Int32Array(stored.buffer, start).fill(-1);
    stored.writeDoubleLE(time);
    block.forEach(({ storyId, sketch: { gist, terms, cells } }, row) => {
      stored.write(storyId, TIME_BYTES + row * ID_BYTES, 'hex');
      if (gist) numbers.set(signsOf(gist.values), row * STORED);
      numbers.set(terms.words.subarray(0, FILED.words).map(keyOf), row * STORED + ROW.kept);
      numbers.set(cells.subarray(0, FILED.cells), row * STORED + ROW.kept + FILED.words);
    });
    this.#table.set(sortable(this.#span.next++), stored);
    this.#load(stored);
  }

  /** Drops at most `limit` of the blocks that were added by this time. Their stories have closed, or have later sketches. */
  expire(time: number, limit: number): void {
    for (let n = 0; n < limit && (this.#blocks[0]?.time ?? Number.POSITIVE_INFINITY) <= time; n++)
      this.#dropOldest();
  }

  /** Ids of stories, the nearest first, by meaning and by words. */
  near({ gist, cells, words }: Query): { byVector: string[]; byWords: string[] } {
    if (this.#blocks.length === 0) return { byVector: [], byWords: [] };
    return { byVector: gist ? this.#byVector(gist, cells) : [], byWords: this.#byWords(words) };
  }

  #byVector(gist: readonly number[], cells: readonly number[]): string[] {
    const best = cells
      .toSorted((a, b) => weightOf(b) - weightOf(a))
      .slice(0, SOUGHT.cells)
      .map(keyOf);
    const keys: number[] = [];
    for (let a = 1; a < best.length; a++)
      for (let b = 0; b < a; b++) keys.push(pairOf(best[a] as number, best[b] as number));
    const signs = signsOf(gist);
    const scores = new Map<number, number>();
    this.#chains.walk(keys, DEPTH.pairs, (row) => {
      const distance = this.#chains.distance(row, signs);
      if (distance <= FURTHEST) scores.set(row, -distance);
    });
    return this.#shortlist([...scores]);
  }

  #byWords(words: Query['words']): string[] {
    const votes = new Map<number, number>();
    for (const entries of words) {
      for (const entry of entries.subarray(0, SOUGHT.words))
        votes.set(PAIRS + keyOf(entry), Math.max(votes.get(PAIRS + keyOf(entry)) ?? 0, weightOf(entry) ** 2));
    }
    const given = [...votes.values()];
    const scores = new Map<number, number>();
    this.#chains.walk([...votes.keys()], DEPTH.words, (row, place) =>
      scores.set(row, (scores.get(row) ?? 0) + (given[place] as number)),
    );
    const enough: [number, number][] = [];
    scores.forEach((score, row) => {
      if (score >= LEAST_SHARED) enough.push([row, score]);
    });
    return this.#shortlist(enough);
  }

  /** Of equals, the later comes first. */
  #shortlist(scores: [row: number, score: number][]): string[] {
    const ids = new Set<string>();
    for (const [row] of scores.sort((a, b) => b[1] - a[1] || b[0] - a[0])) {
      const start = (row % this.#blockRows) * ID_BYTES;
      const block = this.#blocks[Math.floor(row / this.#blockRows)] as { ids: Buffer };
      if (ids.add(block.ids.toString('hex', start, start + ID_BYTES)).size === SHORTLIST) break;
    }
    return [...ids];
  }

  #stored(number: number): Uint8Array {
    return this.#table.get(sortable(number)) as Uint8Array;
  }

  #load(stored: Uint8Array): void {
    const ids = Buffer.from(stored.subarray(TIME_BYTES, TIME_BYTES + this.#blockRows * ID_BYTES));
    this.#blocks.push({ time: new DataView(stored.buffer, stored.byteOffset).getFloat64(0, true), ids });
    this.#chains.append(this.#rowsOf(stored));
  }

  #dropOldest(): void {
    this.#chains.dropOldest(this.#rowsOf(this.#stored(this.#span.first)));
    this.#table.delete(sortable(this.#span.first++));
    this.#blocks.shift();
  }

  #rowsOf(stored: Uint8Array): Int32Array {
    const start = TIME_BYTES + this.#blockRows * ID_BYTES;
    const from = new Int32Array(new Uint8Array(stored.subarray(start)).buffer);
    const rows = new Int32Array(this.#blockRows * ROW.length);
    for (let to = 0, at = 0; at < from.length; at += FILED.cells) {
      for (let i = 0; i < ROW.kept; i++) rows[to++] = from[at++] as number;
      for (let i = 0; i < FILED.words; i++) {
        const word = from[at++] as number;
        rows[to++] = word < 0 ? -1 : PAIRS + word;
      }
      for (let a = 1; a < FILED.cells; a++) {
        const cell = from[at + a] as number;
        for (let b = 0; b < a; b++) rows[to++] = cell < 0 ? -1 : pairOf(cell, from[at + b] as number);
      }
    }
    return rows;
  }
}

/** Numbers the pairs of different cells from zero. */
function pairOf(a: number, b: number): number {
  // Without a branch, which could not be foreseen: a start does this 15 times for each sketch.
  const less = (a - b) & ((a - b) >> 31);
  const high = a - less;
  return ((high * (high - 1)) >>> 1) + b + less;
}

import { HASH_BITS } from './hash.ts';
import { type Entries, entryOf, keyOf, weightOf } from './sparse.ts';

/** A term's weight is given as its fall from the one before, in so many bits. The largest says that the weight follows. */
const FALL_BITS = 2;
const STATED = 2 ** FALL_BITS - 1;
/** Lengths are written in parts of so many bits, each with one more that says whether another follows. */
const PART_BITS = 7;

/** Writes what sketches and traces are made of in few bits, and loses nothing. */
export class Packer {
  // The store takes no value that begins with a zero for JSON.
  readonly #bytes = [0];
  #held = 0;
  #heldBits = 0;

  /** A whole number from zero up. */
  count(count: number): this {
    const rest = Math.floor(count / 2 ** PART_BITS);
    this.#write(2 * (count % 2 ** PART_BITS) + Number(rest > 0), PART_BITS + 1);
    return rest > 0 ? this.count(rest) : this;
  }

  /** Whole numbers from zero up, each in as many bits as the largest needs. */
  counts(counts: readonly number[]): this {
    let largest = 0;
    for (let i = 0; i < counts.length; i++) largest = Math.max(largest, counts[i] as number);
    const bits = largest.toString(2).length;
    this.count(counts.length);
    if (counts.length > 0) this.count(bits);
    for (let i = 0; i < counts.length; i++) this.#write(counts[i] as number, bits);
    return this;
  }

  /** The sign of each number becomes its lowest bit. */
  direction(values: Int8Array = new Int8Array()): this {
    const folded: number[] = [];
    for (const value of values) folded.push((value << 1) ^ (value >> 7));
    return this.counts(folded);
  }

  /** It takes least room if the heaviest come first. */
  terms(entries: Entries): this {
    this.count(entries.length);
    let before = 0;
    for (const entry of entries) {
      const fall = before - weightOf(entry);
      before = weightOf(entry);
      const step = fall >= 0 && fall < STATED ? fall : STATED;
      this.#write((step << HASH_BITS) | keyOf(entry), HASH_BITS + FALL_BITS);
      if (step === STATED) this.#write(before, 8);
    }
    return this;
  }

  /** All that was written, and then this as JSON. */
  end(rest: unknown): Buffer {
    if (this.#heldBits > 0) this.#bytes.push(this.#held);
    return Buffer.concat([Buffer.from(this.#bytes), Buffer.from(JSON.stringify(rest))]);
  }

  #write(value: number, bits: number): void {
    if (bits > MOST_BITS) {
      this.#write(value % 2 ** MOST_BITS, MOST_BITS);
      this.#write(Math.floor(value / 2 ** MOST_BITS), bits - MOST_BITS);
      return;
    }
    this.#held |= value << this.#heldBits;
    for (this.#heldBits += bits; this.#heldBits >= 8; this.#heldBits -= 8) {
      this.#bytes.push(this.#held & 255);
      this.#held >>>= 8;
    }
  }
}

/** With up to seven that are held, so many bits fit a small integer. */
const MOST_BITS = 24;
const utf8 = new TextDecoder();

/** Reads what a `Packer` wrote, in the same order. */
export class Unpacker {
  readonly #bytes: Uint8Array;
  #next = 1;
  #held = 0;
  #heldBits = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  count(): number {
    const part = this.#read(PART_BITS + 1);
    return (part >> 1) + (part & 1 ? this.count() * 2 ** PART_BITS : 0);
  }

  counts(): number[] {
    const counts: number[] = [];
    const length = this.count();
    const bits = length > 0 ? this.count() : 0;
    while (counts.length < length) counts.push(this.#read(bits));
    return counts;
  }

  direction(): Int8Array {
    const values = new Int8Array(this.count());
    const bits = values.length > 0 ? this.count() : 0;
    for (let i = 0; i < values.length; i++) {
      const folded = this.#read(bits);
      values[i] = (folded >> 1) ^ -(folded & 1);
    }
    return values;
  }

  terms(): Entries {
    const entries = new Int32Array(this.count());
    for (let i = 0, weight = 0; i < entries.length; i++) {
      const bits = this.#read(HASH_BITS + FALL_BITS);
      weight = bits >> HASH_BITS === STATED ? this.#read(8) : weight - (bits >> HASH_BITS);
      entries[i] = entryOf(bits & (2 ** HASH_BITS - 1), weight);
    }
    return entries;
  }

  rest<T>(): T {
    return JSON.parse(utf8.decode(this.#bytes.subarray(this.#next)));
  }

  #read(bits: number): number {
    if (bits > MOST_BITS) return this.#read(MOST_BITS) + this.#read(bits - MOST_BITS) * 2 ** MOST_BITS;
    for (; this.#heldBits < bits; this.#heldBits += 8)
      this.#held |= (this.#bytes[this.#next++] as number) << this.#heldBits;
    const value = this.#held & ((1 << bits) - 1);
    this.#held >>>= bits;
    this.#heldBits -= bits;
    return value;
  }
}

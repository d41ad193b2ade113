import { closeSync, openSync, readSync } from 'node:fs';

interface Entry {
  data_offsets: [start: number, end: number];
}

const HEADER_START = 8;

export interface Tensors {
  tensor(name: string): Float32Array;
}

/** The tensors of a safetensors file, read from disk as they are asked for. */
export class Weights implements Tensors {
  readonly #file: number;
  readonly #entries: Record<string, Entry | undefined>;
  readonly #dataStart: number;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    const headerLength = this.#read(Buffer.alloc(HEADER_START), 0).readUInt32LE();
    this.#entries = JSON.parse(this.#read(Buffer.alloc(headerLength), HEADER_START).toString());
    this.#dataStart = HEADER_START + headerLength;
  }

  tensor(name: string): Float32Array {
    const [start, end] = this.#span(name);
    return this.#read(new Float32Array((end - start) / Float32Array.BYTES_PER_ELEMENT), start);
  }

  has(name: string): boolean {
    return name in this.#entries;
  }

  /** A matrix that is stored in int8, with what a step of each row is worth in `NAME.scales`. */
  scaledRows(name: string): Float32Array {
    const [start, end] = this.#span(name);
    const steps = this.#read(new Int8Array(end - start), start);
    const scales = this.tensor(`${name}.scales`);
    const width = steps.length / scales.length;
    return new Float32Array(steps).map((step, at) => step * (scales[Math.floor(at / width)] as number));
  }

  /** Fills `row` with one row of a table, so that the table need not be in memory. */
  readRow(name: string, index: number, row: Float32Array): void {
    this.#read(row, this.#span(name)[0] + index * row.byteLength);
  }

  close(): void {
    closeSync(this.#file);
  }

  #span(name: string): [start: number, end: number] {
    const entry = this.#entries[name];
    if (!entry) throw new Error(`the model has no tensor ${name}`);
    return [this.#dataStart + entry.data_offsets[0], this.#dataStart + entry.data_offsets[1]];
  }

  #read<T extends NodeJS.ArrayBufferView>(target: T, position: number): T {
    const count = readSync(this.#file, target, 0, target.byteLength, position);
    if (count < target.byteLength) throw new Error("the model's file ends too early");
    return target;
  }
}

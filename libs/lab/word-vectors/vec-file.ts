import { createWriteStream } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Failure, messageOf } from '../../platform/errors/index.ts';
import { readLines } from './lines.ts';

/** Vectors of one length by word, in the file's order, which is commonest first. */
export type VectorTable = ReadonlyMap<string, Float32Array>;

/** fastText writes four decimals; one more keeps a unit vector's small numbers apart. */
const SCALE = 1e5;

export function dimensionsOf(table: VectorTable): number {
  const [first] = table.values();
  return first?.length ?? 0;
}

function parseRow(fields: readonly string[], dimensions: number, where: string): [string, Float32Array] {
  // A few files hold words with spaces in them, so the numbers are counted from the end.
  const start = fields.length - dimensions;
  if (start < 1 || (start > 1 && Number.isFinite(Number(fields[start - 1])))) {
    throw new Failure(
      `${where}: expected a word and ${dimensions} numbers, found ${fields.length - 1} after it`,
    );
  }
  const vector = new Float32Array(dimensions);
  for (let k = 0; k < dimensions; k++) {
    vector[k] = Number(fields[start + k]);
    if (!Number.isFinite(vector[k])) {
      throw new Failure(`${where}: ${JSON.stringify(fields[start + k]?.slice(0, 20))} is not a number`);
    }
  }
  return [fields.slice(0, start).join(' ').normalize(), vector];
}

/**
 * Reads the first `most` words of a file in the text format of word2vec and fastText: a line with the
 * numbers of words and dimensions, which GloVe leaves out, then a word and its numbers on each line.
 */
export async function readVecFile(path: string, most: number): Promise<VectorTable> {
  const table = new Map<string, Float32Array>();
  let promised = 0;
  let dimensions = 0;
  let rows = 0;
  for await (const { text, where } of readLines(path)) {
    if (text.includes('\0')) {
      throw new Failure(
        `${where}: this is not UTF-8 text; of a binary model, save the vectors in text format (.vec)`,
      );
    }
    const fields = text.split(/[ \t]/).filter(Boolean);
    if (dimensions === 0 && fields.length === 2 && fields.every((field) => /^[1-9]\d*$/.test(field))) {
      [promised = 0, dimensions = 0] = fields.map(Number);
      continue;
    }
    dimensions ||= Math.max(2, fields.length - 1);
    const [word, vector] = parseRow(fields, dimensions, where);
    if (!table.has(word)) table.set(structuredClone(word), vector); // A copy, or it keeps its whole chunk alive.
    if (++rows === most) return table;
  }
  if (rows === 0) throw new Failure(`${path} holds no word vectors`);
  if (rows < promised) {
    throw new Failure(
      `${path} has ${rows} of the ${promised} words that its first line promises: was it cut short?`,
    );
  }
  return table;
}

/** Writes the whole file, gzipped if its name says so, or leaves what was there. */
export async function writeVecFile(path: string, table: VectorTable): Promise<void> {
  function* lines() {
    yield `${table.size} ${dimensionsOf(table)}\n`;
    for (const [word, vector] of table) {
      yield `${word} ${Array.from(vector, (value) => Math.round(value * SCALE) / SCALE).join(' ')}\n`;
    }
  }
  const partial = `${path}.partial`;
  try {
    const file = createWriteStream(partial);
    await (/\.gz$/i.test(path) ? pipeline(lines, createGzip(), file) : pipeline(lines, file));
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true });
    throw new Failure(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

/** The table by lower-case word. Of "Turkey" and "turkey", the commoner stands for both. */
export function inLowerCase(table: VectorTable): VectorTable {
  const lower = new Map<string, Float32Array>();
  for (const [word, vector] of table)
    if (!lower.has(word.toLowerCase())) lower.set(word.toLowerCase(), vector);
  return lower;
}

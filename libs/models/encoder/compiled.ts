import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { buildGraph } from './graph.ts';
import { cacheFolder, type Model } from './model.ts';
import { buildVocabulary, type Vocabulary } from './tokenizer.ts';
import { Weights } from './weights.ts';

/** Raise it with any change to what `compile` gives. */
const FORMAT = 5;

const CHECKSUM_BYTES = 4;

/** The model in the form that runs. */
export interface Compiled {
  graph: Uint8Array;
  vocabulary: Vocabulary;
}

/** Compiles the model of a folder, or reads the result of the last time from the cache. */
export async function loadCompiled(model: Model, folder: string): Promise<Compiled> {
  const path = join(cacheFolder(model), `compiled-${FORMAT}.bin`);
  const cached = await read(path).catch(() => undefined);
  if (cached) return cached;
  const compiled = await compile(model, folder);
  await write(path, compiled);
  return compiled;
}

async function compile(model: Model, folder: string): Promise<Compiled> {
  const tokenizer = JSON.parse(await readFile(join(folder, model.files.tokenizer.name), 'utf8'));
  const weights = new Weights(join(folder, model.files.weights.name));
  try {
    return { graph: buildGraph(model, weights), vocabulary: buildVocabulary(tokenizer.model.vocab) };
  } finally {
    weights.close();
  }
}

async function read(path: string): Promise<Compiled | undefined> {
  const bytes = await readFile(path);
  const body = bytes.subarray(CHECKSUM_BYTES);
  return bytes.readUInt32LE() === crc32(body) ? deserialize(body) : undefined;
}

/** A cache that is full or read-only costs a few seconds at each start, and nothing else. */
async function write(path: string, compiled: Compiled): Promise<void> {
  const body = serialize(compiled);
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(body));
  const draft = `${path}.${randomUUID()}`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(draft, [checksum, body]);
    await rename(draft, path);
  } catch {
    await rm(draft, { force: true }).catch(() => {});
  }
}

import { randomUUID } from 'node:crypto';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { buildGraph } from './graph.ts';
import { cacheFolder, type Model } from './model.ts';
import { buildVocabulary, type Vocabulary } from './tokenizer.ts';
import { checksumOf, PURPOSES, type Purpose, withTop } from './tuning.ts';
import { Weights } from './weights.ts';

/** Raise it with any change to what `compile` gives. */
const FORMAT = 6;

const CHECKSUM_BYTES = 4;

/** The last layers, and the weights by which they pool tokens. Without those, all tokens count alike. */
export interface Top {
  graph: Uint8Array;
  pooling?: Float32Array;
}

/** The layers that all purposes share, and their tops. `general` is the model's own. */
export interface Graphs {
  lower: Uint8Array;
  tops: { general: Top } & Partial<Record<Purpose, Top>>;
}

/** The model in the form that runs. */
export interface Compiled {
  graphs: Graphs;
  vocabulary: Vocabulary;
}

/** Compiles the model of a folder, or reads the result of the last time from the cache. */
export async function loadCompiled(model: Model, folder: string): Promise<Compiled> {
  const path = join(
    cacheFolder(model),
    `compiled-${FORMAT}-${model.tuning ? checksumOf(model.tuning) : 'plain'}.bin`,
  );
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
    return { graphs: graphsOf(model, weights), vocabulary: buildVocabulary(tokenizer.model.vocab) };
  } finally {
    weights.close();
  }
}

function graphsOf(model: Model, weights: Weights): Graphs {
  const { layers, tuning } = model;
  const cut = layers - (tuning?.layers ?? 0);
  const tops: Graphs['tops'] = { general: { graph: buildGraph(model, weights, cut, layers) } };
  for (const purpose of PURPOSES) {
    if (!tuning) break;
    tops[purpose] = withTop(weights, tuning.tops[purpose].file, (tuned, pooling) => ({
      graph: buildGraph(model, tuned, cut, layers),
      pooling,
    }));
  }
  return { lower: buildGraph(model, weights, 0, cut), tops };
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

import { existsSync } from 'node:fs';
import { primaryTag } from '../../language/tags/index.ts';
import type { EncoderSource } from '../../models/encoder/index.ts';
import { keepLatest, setLatest } from '../../platform/collections/index.ts';
import { Failure, UsageError } from '../../platform/errors/index.ts';
import type { MethodSettings, WordVectors } from '../thesis/index.ts';
import { dimensionsOf, inLowerCase, readVecFile, type VectorTable } from './vec-file.ts';

/** About 100 MB of vectors, and most of the words in a few languages' news. */
const REMEMBERED_WORDS = 60_000;

function fromEncoder(source: EncoderSource): WordVectors {
  const known = new Map<string, Float32Array | undefined>();
  return async (words) => {
    const encoder = source();
    if (!encoder) throw new Failure('word vectors need the model, which is not available, or .vec files');
    const found = new Map(words.map((word) => [word, known.get(word)]));
    const missing = [...found.keys()].filter((word) => !found.get(word));
    const vectors = await encoder.encode(missing);
    for (const [at, word] of missing.entries()) found.set(word, vectors[at]);
    for (const [word, vector] of found) setLatest(known, word, vector);
    keepLatest(known, REMEMBERED_WORDS);
    return words.map((word) => found.get(word));
  };
}

function fromFiles(
  files: [lang: string, path: string][],
  most: number,
  warn: (text: string) => void,
): WordVectors {
  const paths = new Map(files.map(([lang, path]) => [primaryTag(lang), path]));
  for (const [lang, path] of files) {
    if (!primaryTag(lang)) throw new UsageError(`word vectors: "${lang}" is not a language tag, such as en`);
    if (!existsSync(path)) throw new UsageError(`word vectors for ${lang}: no such file: ${path}`);
  }
  let first: { path: string; dimensions: number } | undefined;

  async function load(lang: string): Promise<VectorTable> {
    const path = paths.get(lang);
    if (!path) {
      warn(`no word vectors were given for ${lang}, so its sentences rank last`);
      return new Map();
    }
    const table = inLowerCase(await readVecFile(path, most));
    const dimensions = dimensionsOf(table);
    first ??= { path, dimensions };
    if (dimensions === first.dimensions) return table;
    throw new Failure(`${path} has ${dimensions} dimensions and ${first.path} has ${first.dimensions}`);
  }

  const tables = new Map<string, Promise<VectorTable>>();
  return async (words, lang) => {
    const loading = tables.get(lang) ?? load(lang);
    tables.set(lang, loading);
    const table = await loading;
    return words.map((word) => table.get(word));
  };
}

/** Word vectors from the files that the settings name, each read when first needed; else from the encoder. */
export function openWordVectors(
  { wordVectors, vocabulary }: Pick<MethodSettings, 'wordVectors' | 'vocabulary'>,
  encoder: EncoderSource,
  warn: (message: string) => void,
): WordVectors {
  const files = Object.entries(wordVectors);
  return files.length > 0 ? fromFiles(files, vocabulary, warn) : fromEncoder(encoder);
}

import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { Failure, messageOf, UsageError } from '../../platform/errors/index.ts';
import { download, type ModelFile, sha256Of } from '../downloads/index.ts';
import type { OpenOptions } from './encoder.ts';
import { cacheFolder, DEFAULT_MODEL, type Model, modelAddress } from './model.ts';

const filesOf = (model: Model) => [model.files.tokenizer, model.files.weights];

function sourceOf({ files, owner, name }: Model): string {
  return `${files.tokenizer.name} and ${files.weights.name} of ${owner}/${name}`;
}

function hasSize(folder: string, file: ModelFile): boolean {
  const path = join(folder, file.name);
  return existsSync(path) && statSync(path).size === file.size;
}

export function holdsModel(model: Model, folder: string): boolean {
  return filesOf(model).every((file) => hasSize(folder, file));
}

/** Hashing takes a second, so a file that passed leaves a mark, which holds until the file is touched. */
function markOf(model: Model, folder: string, file: ModelFile): string {
  const path = resolve(folder, file.name);
  const identity = createHash('sha256').update(`${path} ${statSync(path).mtimeMs} ${file.sha256}`);
  return join(cacheFolder(model), 'checked', identity.digest('hex').slice(0, 20));
}

async function leaveMark(mark: string): Promise<void> {
  await mkdir(dirname(mark), { recursive: true })
    .then(() => writeFile(mark, ''))
    .catch(() => {}); // Without a cache to write in, every start checks again.
}

async function isIntact(model: Model, folder: string, file: ModelFile): Promise<boolean> {
  if (!hasSize(folder, file)) return false;
  const mark = markOf(model, folder, file);
  if (existsSync(mark)) return true;
  const hash = await sha256Of(join(folder, file.name)).catch((error) => {
    throw new Failure(`cannot read the model: ${messageOf(error)}`, { cause: error });
  });
  if (hash !== file.sha256) return false;
  await leaveMark(mark);
  return true;
}

/** Checks a folder that the user named. Nothing is written in it. */
export async function checkModelFolder(model: Model, folder: string): Promise<string> {
  for (const file of filesOf(model)) {
    const path = join(folder, file.name);
    if (await isIntact(model, folder, file)) continue;
    const fault = existsSync(path) ? 'is damaged, or belongs to another model' : 'does not exist';
    throw new UsageError(`${path} ${fault}. The model folder must hold ${sourceOf(model)}.`);
  }
  return folder;
}

/** Brings what is missing or damaged into the cache, and gives its folder. */
export async function fetchModel(
  { onProgress, signal }: OpenOptions = {},
  model = DEFAULT_MODEL,
): Promise<string> {
  const folder = cacheFolder(model);
  const total = filesOf(model).reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const file of filesOf(model)) {
    if (!(await isIntact(model, folder, file))) {
      const onBytes = (count: number) => onProgress?.({ received: done + count, total });
      const url = `${modelAddress(model)}/${file.name}`;
      await download(url, join(folder, file.name), file, { onBytes, signal }).catch((error) => {
        signal?.throwIfAborted();
        throw new Failure(
          `The model is not on this machine: ${messageOf(error)}. Set HTTPS_PROXY to a proxy or HF_ENDPOINT ` +
            `to a mirror, or give --model a folder with ${sourceOf(model)}.`,
          { cause: error },
        );
      });
      await leaveMark(markOf(model, folder, file));
    }
    done += file.size;
  }
  return folder;
}

import { randomUUID, subtle } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { z } from 'zod';
import { Failure, messageOf } from '../../../platform/errors/index.ts';
import { download, sha256Of } from '../../downloads/index.ts';
import type { ModelPaths } from './bergamot.ts';
import { addressOf, type Entry, translationFolder } from './catalogue.ts';
import { isPair } from './pairs.ts';

/** Several times the largest file that Mozilla publishes. */
const MOST_BYTES = 300e6;

const ROLES = ['model', 'lexicalShortlist', 'vocab', 'srcVocab', 'trgVocab'] as const;

/** Written when all of a pair's files are there. It pins their hashes, most of which the registry does not give. */
const manifestSchema = z.object({
  architecture: z.string(),
  files: z.array(z.object({ role: z.enum(ROLES), size: z.int(), sha256: z.string() })).min(3),
});

type Manifest = z.infer<typeof manifestSchema>;

export const pairFolder = (pair: string): string => join(translationFolder(), pair);

function manifestOf(pair: string): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(join(pairFolder(pair), 'manifest.json'), 'utf8')));
  } catch {
    return undefined;
  }
}

export const isOnDisk = (pair: string): boolean => manifestOf(pair) !== undefined;

/** Those whose download was finished. */
export function pairsOnDisk(): { pair: string; architecture: string; bytes: number }[] {
  const names = existsSync(translationFolder()) ? readdirSync(translationFolder()) : [];
  return names.filter(isPair).flatMap((pair) => {
    const { architecture, files } = manifestOf(pair) ?? {};
    return architecture && files
      ? { pair, architecture, bytes: files.reduce((sum, { size }) => sum + size, 0) }
      : [];
  });
}

const hasHash = async (path: string, sha256: string | null | undefined) =>
  sha256 === (await sha256Of(path).catch(() => ''));

/** The pair's files, if all are on disk and have their hashes. */
export async function intactPaths(pair: string): Promise<ModelPaths | undefined> {
  const files = manifestOf(pair)?.files;
  if (!files) return undefined;
  const pathOf = (role: string) => join(pairFolder(pair), role);
  for (const { role, sha256 } of files) if (!(await hasHash(pathOf(role), sha256))) return undefined;
  const vocabularies = files.some(({ role }) => role === 'vocab') ? ['vocab'] : ['srcVocab', 'trgVocab'];
  return {
    model: pathOf('model'),
    shortlist: pathOf('lexicalShortlist'),
    vocabularies: vocabularies.map(pathOf),
  };
}

/** Others that share the cache see the whole file or none. */
async function writeWhole(path: string, content: Buffer | string): Promise<void> {
  const temporary = `${path}.${randomUUID()}`;
  try {
    await writeFile(temporary, content);
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw new Failure(`cannot write ${path}: ${messageOf(error)}`, { cause: error });
  }
}

interface FetchOptions {
  signal?: AbortSignal;
  /** Of the file that is being downloaded. */
  onBytes?(count: number, total?: number): void;
}

/** Gives the file unpacked, and leaves `path` as it is. */
async function fetchFile(
  url: string,
  path: string,
  sha256: string | null | undefined,
  options: FetchOptions,
): Promise<Buffer> {
  let content = Buffer.alloc(0);
  async function faultIn(packed: Buffer) {
    content = await promisify(gunzip)(packed, { maxOutputLength: MOST_BYTES }).catch(() => Buffer.alloc(0));
    if (content.length === 0) return 'is no sound gzip file';
    return sha256 && (await hashOf(content)) !== sha256 ? 'has the wrong SHA-256 hash' : undefined;
  }
  await download(url, `${path}.gz`, { mostBytes: MOST_BYTES, faultIn }, options);
  await rm(`${path}.gz`, { force: true });
  return content;
}

/** Off the main thread, which has the stream to serve. */
const hashOf = async (content: Buffer<ArrayBuffer>) =>
  Buffer.from(await subtle.digest('SHA-256', content)).toString('hex');

/** Downloads what the cache lacks of the pair, or has damaged. */
export async function fetchPair(
  mirror: string,
  pair: string,
  entry: Entry,
  options: FetchOptions = {},
): Promise<void> {
  const { architecture, files } = entry;
  const published = files.model.uncompressedHash?.toLowerCase();
  const earlier = manifestOf(pair)?.files ?? [];
  // The pins of a model that has since been retrained say nothing of the new one.
  const pins = !published || earlier.some(({ sha256 }) => sha256 === published) ? earlier : [];
  const roles = Object.entries(files) as [(typeof ROLES)[number], { path: string }][];
  const pathOf = (role: string) => join(pairFolder(pair), role);
  // A model that works is replaced only when all of the next is here.
  const replacements = new Map<string, Buffer>();
  for (const [role, file] of roles) {
    const expected = (role === 'model' && published) || pins.find((pin) => pin.role === role)?.sha256;
    if (await hasHash(pathOf(role), expected)) continue;
    const content = await fetchFile(addressOf(mirror, file.path), pathOf(role), expected, options);
    if (pins === earlier || earlier.length === 0) await writeWhole(pathOf(role), content);
    else replacements.set(role, content);
  }
  for (const [role, content] of replacements) await writeWhole(pathOf(role), content);
  const pinned: Manifest['files'] = [];
  for (const [role] of roles)
    pinned.push({ role, size: (await stat(pathOf(role))).size, sha256: await sha256Of(pathOf(role)) });
  await writeWhole(
    join(pairFolder(pair), 'manifest.json'),
    `${JSON.stringify({ architecture, files: pinned }, null, 2)}\n`,
  );
}

/** Removes a download that was begun, too. Tells whether there was anything. */
export async function removePair(pair: string): Promise<boolean> {
  if (!isPair(pair) || !existsSync(pairFolder(pair))) return false;
  await rm(pairFolder(pair), { recursive: true, force: true });
  return true;
}

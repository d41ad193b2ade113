import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { download, modelsFolder } from '../../downloads/index.ts';
import { isPair } from './pairs.ts';

const MOST_BYTES = 20e6;
const FRESH_FOR = 86_400_000;

/** The second is larger and hardly better, and the third is worse. */
const ARCHITECTURES = ['base-memory', 'base', 'tiny'];

/** What Mozilla had published into English by the end of 2025, to be listed before its catalogue has been read. */
export const KNOWN_PAIRS =
  `ar az be bg bn bs ca cs da de el es et fa fi fr gu he hi hr hu id is it ja kn ko lt lv ml ms
  mt nb nl nn pl pt ro ru sk sl sq sr sv ta te tr uk vi zh`
    .split(/\s+/)
    .map((lang) => `${lang}-en`);

const file = z.object({ path: z.string().refine((path) => !path.split('/').includes('..')) });
const common = {
  model: file.extend({
    uncompressedSize: z.int().positive().nullish(),
    uncompressedHash: z.hex().length(64).nullish(),
  }),
  lexicalShortlist: file,
};

const entrySchema = z.object({
  architecture: z.enum(ARCHITECTURES),
  releaseStatus: z.string().startsWith('Release'),
  files: z.union([
    z.object({ ...common, srcVocab: file, trgVocab: file }),
    z.object({ ...common, vocab: file }),
  ]),
});

export type Entry = z.infer<typeof entrySchema>;

/** The best released model of each pair. */
export type Catalogue = ReadonlyMap<string, Entry>;

const registrySchema = z.object({ models: z.record(z.string(), z.array(z.unknown())) });

export const translationFolder = (): string => join(modelsFolder(), 'translation');
const savedPath = () => join(translationFolder(), 'models.json');

/** Its own `baseUrl` is passed over, so that a plain copy of the registry sends nobody back to the original. */
export const addressOf = (mirror: string, path: string): string =>
  `${mirror.replace(/(?<!\/)\/+$/, '')}/${path.split('/').map(encodeURIComponent).join('/')}`;

/** Entries that are not released, or have a form of their own, are left out. Undefined if it is no registry. */
function parse(read: () => Buffer): Catalogue | undefined {
  try {
    const place = ({ architecture }: Entry) => ARCHITECTURES.indexOf(architecture);
    const pairs = Object.entries(registrySchema.parse(JSON.parse(read().toString())).models);
    return new Map(
      pairs.flatMap(([pair, entries]) => {
        const [best] = entries
          .flatMap((entry) => entrySchema.safeParse(entry).data ?? [])
          .sort((a, b) => place(a) - place(b));
        return best && isPair(pair) ? [[pair, best] as const] : [];
      }),
    );
  } catch {
    return undefined;
  }
}

/** As it was when it was last downloaded. */
export const savedCatalogue = (): Catalogue | undefined => parse(() => readFileSync(savedPath()));

/** Downloads the catalogue, unless that was done in the last day and it need not be `fresh`. */
export async function loadCatalogue(
  mirror: string,
  { signal, fresh }: { signal?: AbortSignal; fresh?: boolean },
): Promise<Catalogue> {
  const age = Date.now() - (statSync(savedPath(), { throwIfNoEntry: false })?.mtimeMs ?? 0);
  let catalogue = !fresh && Math.abs(age) < FRESH_FOR ? savedCatalogue() : undefined;
  if (catalogue) return catalogue;
  async function faultIn(bytes: Buffer) {
    catalogue = parse(() => bytes);
    return catalogue?.size ? undefined : 'is no registry of released models';
  }
  await download(
    addressOf(mirror, 'db/models.json'),
    savedPath(),
    { mostBytes: MOST_BYTES, faultIn },
    { signal },
  );
  return catalogue ?? new Map();
}

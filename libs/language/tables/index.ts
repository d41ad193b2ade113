import { createRequire } from 'node:module';

// Required when first needed, so that a language costs nothing until it is read.
const require = createRequire(import.meta.url);

/** The rows of one of the package's `tables/`, each a key and its spellings. None if there is no such table. */
export function rowsOf(kind: 'places' | 'numbers', name: string): [key: string, spellings: string[]][] {
  const file = `${kind}/${name}.json`;
  if (!(require('#tables/contents.json') as string[]).includes(file)) return [];
  const table: Record<string, string> = require(`#tables/${file}`);
  return Object.entries(table).map(([key, spellings]) => [key, spellings.split('|')]);
}

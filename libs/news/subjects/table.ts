import { createRequire } from 'node:module';
import { fingerprint } from '../../events/index.ts';
import { toAscii } from '../../language/text/index.ts';

/** A person or an organisation that the package's table or a user knows. */
export interface Known {
  id: string;
  name: string;
  /** The name first. */
  spellings: string[];
  /** ISO 3166. */
  country?: string | undefined;
  isPerson: boolean;
}

let table: Known[] | undefined;

export function shippedNames(): Known[] {
  table ??= [...rowsOf('people'), ...rowsOf('organisations')];
  return table;
}

function rowsOf(file: 'people' | 'organisations'): Known[] {
  const rows: Record<string, string> = createRequire(import.meta.url)(`#tables/names/${file}.json`);
  return Object.entries(rows).map(([name, row]) => {
    const [country, ...spellings] = row.split('|');
    return {
      id: slugOf(name),
      name,
      spellings: [name, ...spellings],
      country: country || undefined,
      isPerson: file === 'people',
    };
  });
}

export function slugOf(name: string): string {
  const slug = (
    toAscii(name)
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? []
  ).join('-');
  return slug || fingerprint(name).slice(0, 8);
}

import { soughtCells } from '../cells.ts';
import { type Profile, sumOf } from '../profile.ts';
import type { Entries } from '../sparse.ts';

/** A story is looked for by the words of its latest articles. */
const SEARCH_SKETCHES = 3;

/** What the indexes look for. */
export interface Query {
  /** The sum of the gists, if there are any. */
  gist: readonly number[] | undefined;
  /** Where it is sought, as entries. */
  cells: readonly number[];
  words: readonly Entries[];
}

export function queryOf({ sketches, placed }: Profile): Query {
  const gist = placed > 0 ? sumOf(sketches) : undefined;
  const words = sketches.slice(-SEARCH_SKETCHES).map(({ terms }) => terms.words);
  return { gist, cells: gist ? soughtCells(gist) : [], words };
}

import { nameKey, pronunciationsOf } from '../../language/names/index.ts';
import { slugOf } from './table.ts';

const WORD = /[\p{L}\p{M}ー'’׳]+/gu;
const ACRONYM = /^[\p{Lu}\d]{2,6}$/u;

export const wordsOfName = (name: string): string[] => name.match(WORD) ?? [];

/** The id of a name that no list has. It is made of its sound, so that other scripts arrive at the same. */
export function idBySound(name: string, lang: string): string {
  if (ACRONYM.test(name)) return `~${slugOf(name)}`;
  return `~${nameKey(wordsOfName(name).map((word) => pronunciationsOf(word, lang)[0] ?? ''))}`;
}

import type { Names } from '../subjects/index.ts';
import { placeOfWords } from './places.ts';

/** What the meaning of a query depends on. */
export interface Context {
  readers: readonly string[];
  names: Pick<Names, 'idsOf' | 'get'>;
}

/** Some bare words in a row: the name of a place, that of a known person or organisation, or neither. */
export interface Stretch {
  text: string;
  place?: string;
  ids?: string[];
}

/** In words. */
export const LONGEST_NAME = 6;
/** An id made of a sound with fewer consonants is also that of many ordinary words. */
const TELLING_SOUND = 4;

/** Cuts bare words into names, the longest first, and what lies between them. */
export function stretchesOf(text: string, context: Context): Stretch[] {
  const runs = text.split(' ');
  const stretches: Stretch[] = [];
  for (let at = 0, length = 1; at < runs.length; at += length) {
    let name: Stretch | undefined;
    for (length = Math.min(LONGEST_NAME, runs.length - at); ; length--) {
      name = nameOf(runs.slice(at, at + length).join(' '), context);
      if (name || length === 1) break;
    }
    const last = stretches.at(-1);
    if (name || !last || last.place || last.ids) stretches.push(name ?? { text: runs[at] as string });
    else last.text += ` ${runs[at]}`;
  }
  return stretches;
}

export function nameOf(text: string, { readers, names }: Context): Stretch | undefined {
  const place = placeOfWords(text, readers);
  if (place) return { text, place };
  const ids = names.idsOf(text);
  return names.get(ids[0] ?? '') ? { text, ids } : undefined;
}

/** The ids that words would have if they were a name that no list has, as far as their sound is telling. */
export function idsBySound(text: string, { names }: Context): string[] {
  if (/\p{N}/u.test(text)) return [];
  const ids = names.idsOf(text);
  // The further ids are those of a family name alone, for which the words before it must look like a name too.
  const likely = /^\p{Lu}\S* \p{Lu}\S*$/u.test(text) ? ids : ids.slice(0, 1);
  return likely.filter((id) => id.replace(/[~-]/g, '').length >= TELLING_SOUND);
}

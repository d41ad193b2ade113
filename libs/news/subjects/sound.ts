import { coarseKey, nameKey, pronunciationsOf } from '../../language/names/index.ts';
import { slugOf } from './table.ts';

const WORD = /[\p{L}\p{M}ー'’׳]+/gu;
/** Initials, and what some languages write before a family name and others leave out. */
const PARTICLE = /^(\p{Lu}|al|el|de|da|do|dos|di|van|von|der|bin|ben|аль|фон|ван|де)$/iu;
const ARABIC_ARTICLE = /^ال(?=...)/;

export const isAcronym = (word: string): boolean => /^\p{Lu}{2,6}$/u.test(word);

export function wordsOfName(name: string): string[] {
  return (name.match(WORD) ?? []).filter((word) => !PARTICLE.test(word));
}

const soundsOf = (word: string, lang: string) => pronunciationsOf(word.replace(ARABIC_ARTICLE, ''), lang);

/** The id of a name that no list has. It is made of its sound, so that other scripts arrive at the same. */
export function idBySound(name: string, lang = 'en'): string {
  if (isAcronym(name)) return `~${slugOf(name)}`;
  const key = nameKey(wordsOfName(name).map((word) => soundsOf(word, lang)[0] ?? ''));
  return `~${/[a-z]/.test(key) ? key : slugOf(name)}`;
}

/** The consonants of a word, in each form and way that it may be read. Many words share them. */
export function keysOf(forms: readonly string[], lang = 'en'): string[] {
  return [...new Set(forms.flatMap((form) => soundsOf(form, lang)).map(coarseKey))];
}

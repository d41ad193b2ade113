import { namesIn, placesIn } from '../../language/names/index.ts';
import { isQuantity, numbersIn } from '../../language/numbers/index.ts';
import { hashOf } from './hash.ts';

export const MARKS = ['countries', 'towns', 'names', 'quantities'] as const;
export type Mark = (typeof MARKS)[number];

/**
 * What pins an article to one event, as hashes. Like events are told in like words, so two articles that each have
 * marks of a kind and share none are more surely apart than any cosine can say.
 */
export type Marks = Record<Mark, number[]>;

/** The first few are what an article is about. */
const MOST_MARKS = 6;
const READ_CHARACTERS = 300;

export function marksOf(title: string, text: string, lang: string): Marks {
  const start = `${title}\n${text}`.slice(0, READ_CHARACTERS);
  const places = placesIn(start, lang);
  const hashes = (all: string[]) => [...new Set(all)].slice(0, MOST_MARKS).map((mark) => hashOf(mark));
  return {
    countries: hashes(places.map(({ country }) => country)),
    towns: hashes(places.flatMap(({ id, country }) => (id === country ? [] : id))),
    names: hashes(namesIn(start, lang).flatMap(({ keys }) => keys)),
    quantities: hashes(numbersIn(start, lang).flatMap((one) => (isQuantity(one) ? String(one.value) : []))),
  };
}

/** 1 if the two share a mark, -1 if each has some and they share none, and 0 if either has none. */
export function agreement(ours: readonly number[], theirs: readonly number[]): number {
  if (ours.length === 0 || theirs.length === 0) return 0;
  return ours.some((mark) => theirs.includes(mark)) ? 1 : -1;
}

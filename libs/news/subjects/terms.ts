import { fold, hashText } from '../../language/text/index.ts';
import type { Inputs } from './linear.ts';
import type { Mention } from './mentions.ts';
import type { Opening, Readable } from './text.ts';

const RUN =
  /([\p{sc=Han}\p{sc=Hangul}]+)|[\p{sc=Katakana}ー]+|(?:(?![\p{sc=Han}\p{sc=Hangul}\p{sc=Katakana}])[\p{L}\p{M}])+/gu;
/** A word's beginning stands in for its stem, and its end for what is left without a prefix. */
const PART = 4;
const IN_TEXT = 0.6;
/** The section of a site or the tag of a feed is its editors' own word for the topic. */
const SECTION = 2;
const MOST_SECTIONS = 4;

/** An article's words, sections, places and names, hashed, as a vector of length 1. */
export function termsOf(article: Readable, opening: Opening, mentions: readonly Mention[]): Inputs {
  const terms = new Map<number, number>();
  const add = (term: string, weight: number) => {
    const hash = hashText(term) >>> 0;
    if (weight > (terms.get(hash) ?? 0)) terms.set(hash, weight);
  };
  for (const { 0: run, 1: syllables, index } of opening.text.matchAll(RUN)) {
    const weight = index < opening.titleEnd ? 1 : IN_TEXT;
    for (const term of syllables ? gramsOf(syllables) : partsOf(fold(run))) add(term, weight);
  }
  for (const section of sectionsOf(article)) add(`/${section}`, SECTION);
  for (const { country } of opening.places) add(`@${country}`, 1);
  for (const { id } of mentions) if (id) add(`#${id}`, 1);
  const length = Math.hypot(...terms.values());
  return { at: [...terms.keys()], values: Array.from(terms.values(), (weight) => weight / length) };
}

function gramsOf(run: string): string[] {
  return Array.from({ length: run.length }, (_, at) => [run.charAt(at), run.slice(at, at + 2)]).flat();
}

function partsOf(word: string): string[] {
  if (word.length <= PART) return [word];
  return [word, `${word.slice(0, PART)}-`, `${word.slice(0, PART + 2)}-`, `-${word.slice(-PART)}`];
}

function sectionsOf({ url, tags = [] }: Readable): string[] {
  const address = URL.parse(url ?? '');
  const folders = address?.pathname.split('/').slice(1, -1).slice(0, MOST_SECTIONS) ?? [];
  const words = [
    ...(address?.hostname.split('.').slice(0, -1) ?? []),
    ...folders,
    ...tags.slice(0, MOST_SECTIONS),
  ];
  return words.flatMap(
    (part) =>
      part
        .toLowerCase()
        .match(/\p{L}{3,}/gu)
        ?.slice(0, MOST_SECTIONS) ?? [],
  );
}

/** A unit vector's dimensions, as inputs. */
export function dimensionsOf(vector: Float32Array): Inputs {
  return { at: Array.from(vector.keys()), values: vector };
}

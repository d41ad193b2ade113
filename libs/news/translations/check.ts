import fitted from '#translation-check' with { type: 'json' };
import { words } from '../../language/text/index.ts';
import { dot } from '../../vectors/dense/index.ts';
import { KNOWN_LANGUAGES } from '../claims/index.ts';
import { numbersDiffer } from './numbers.ts';

export interface Translated {
  text: string;
  from: string;
  translation: string;
  to: string;
}

/** What the check needs of an encoder. */
export interface Meanings {
  name: string;
  encode(texts: string[]): Promise<Float32Array[]>;
}

/** A model that is stuck says the same again and again. No sentence of this length has so few different words. */
const STUCK = { words: 8, different: 0.4 };

/** Undefined for an encoder that `crosswire eval translations` has not measured: its cosines could mean anything. */
export function leastCosineOf(encoder: string): number | undefined {
  // A tuning, which is named after a plus, leaves the vectors of general meaning as they are.
  return new Map(Object.entries(fitted)).get(encoder.replace(/\+[^+]*$/, ''))?.leastCosine;
}

export const isEncoded = ({ from, to }: Pick<Translated, 'from' | 'to'>): boolean =>
  KNOWN_LANGUAGES.has(from) && KNOWN_LANGUAGES.has(to);

function isStuck(text: string, lang: string): boolean {
  const all = words(text, lang);
  return all.length >= STUCK.words && new Set(all).size < STUCK.different * all.length;
}

/** What can be seen to be wrong with a translation without knowing either language. */
export function faultOfForm({ text, from, translation, to }: Translated): string | undefined {
  if (translation.toLowerCase() === text.toLowerCase()) return 'it is the original';
  if (isStuck(translation, to) && !isStuck(text, from)) return 'it repeats itself';
  return numbersDiffer(text, from, translation, to) ? "its numbers are not the original's" : undefined;
}

/** What is wrong with a translation, if anything. `meanings` is asked for only if the answer depends on it. */
export async function faultIn(
  translated: Translated,
  meanings: () => Promise<Meanings | undefined>,
): Promise<string | undefined> {
  const fault = faultOfForm(translated);
  if (fault || !isEncoded(translated)) return fault;
  const encoder = await meanings();
  const leastCosine = encoder && leastCosineOf(encoder.name);
  if (!encoder || leastCosine === undefined) return undefined;
  const [original, translation] = await encoder.encode([translated.text, translated.translation]);
  const cosine = dot(original as Float32Array, translation as Float32Array);
  return cosine >= leastCosine ? undefined : 'it does not mean what the original does';
}

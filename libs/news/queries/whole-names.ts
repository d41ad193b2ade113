import { shippedParameters, subjectsOf } from '../parameters/index.ts';
import { type Lexicon, lexiconOf, Names } from '../subjects/index.ts';
import { LONGEST_NAME, nameOf } from './names.ts';

/** Without a user's corrections, so that a saved query is always parsed alike. */
const SHIPPED = { readers: ['en'], names: new Names() };
const TWO_CAPITALISED = /^(\p{Lu}\S*) \p{Lu}\S*$/u;

let lexicon: Lexicon | undefined;

function isName(text: string): boolean {
  if (nameOf(text, SHIPPED)) return true;
  const [, first] = TWO_CAPITALISED.exec(text) ?? [];
  if (!first || nameOf(first, SHIPPED)) return false;
  lexicon ??= lexiconOf(subjectsOf(shippedParameters()).lexicon);
  return lexicon.isGiven(first);
}

/** How many of the words, at one end of them, an operator takes: all those of a name, or else one. */
export function reachOf(words: readonly string[], end: 'first' | 'last'): number {
  for (let length = Math.min(LONGEST_NAME, words.length); length > 1; length--)
    if (isName((end === 'first' ? words.slice(0, length) : words.slice(-length)).join(' '))) return length;
  return 1;
}

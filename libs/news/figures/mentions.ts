import { isQuantity, numbersIn, type WrittenNumber } from '../../language/numbers/index.ts';
import { isStopWord, stem, words } from '../../language/text/index.ts';
import { type Fate, fateBetween } from './fates.ts';

/** A quantity in a sentence, with what tells it from another. */
export interface Mention extends WrittenNumber {
  /** The words around it. Every mention has the same number there, so that only the words differ. */
  context: string;
  fate?: Fate;
  /** The stems of the word that it counts, and of the nearest words of substance before and after those. */
  counted?: string;
  before?: string;
  after?: string;
}

const STAND_IN = '20';
/** A context stops at a pause or at another number. */
const BREAK = /[,،;؛:，、；：。()（）]|\s[-–—]\s|\p{Nd}/u;
const CONTEXT_WORDS = { before: 2, after: 3 };
/** In scripts that have no spaces, a word is about this many characters. */
const UNSPACED_WORD = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|\p{sc=Thai}{1,5}`;
const WORD = new RegExp(String.raw`\s*(?:${UNSPACED_WORD}|\S+)\s*`, 'guy');
/** As in "the toll rose to 40, from 12": the sentence does not report this value. */
const FORMER = /(?<!\p{L})(from|from an earlier|contre|frente a|statt|zuvor|вместо|مقابل) \p{Sc}?$/iu;

/** The quantities that a sentence reports. Dates, ordinals and values that it calls outdated are left out. */
export function mentionsIn(text: string, lang: string): Mention[] {
  const quantities = numbersIn(text, lang).filter(isQuantity);
  return quantities.flatMap((number) => {
    const left = text.slice(0, number.start).split(BREAK).at(-1) ?? '';
    const right = text.slice(number.end).split(BREAK)[0] ?? '';
    if (quantities.length > 1 && FORMER.test(left)) return [];
    const context = [
      ...(left.match(WORD) ?? []).slice(-CONTEXT_WORDS.before),
      STAND_IN,
      ...(right.match(WORD) ?? []).slice(0, CONTEXT_WORDS.after),
    ];
    const fate = number.unit ? undefined : fateBetween(left, right);
    return [{ ...number, context: context.join('').trim(), fate, ...neighbours(left, right, lang) }];
  });
}

function neighbours(left: string, right: string, lang: string) {
  const [next = '', ...rest] = words(right, lang);
  const stems = (list: string[]) =>
    list.filter((word) => word !== '' && !isStopWord(word, lang)).map((word) => stem(word, lang));
  return { counted: stems([next])[0], before: stems(words(left, lang)).at(-1), after: stems(rest)[0] };
}

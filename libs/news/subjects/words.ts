import { candidatesIn } from '../../language/names/index.ts';
import type { Lexicon } from './lexicon.ts';
import type { Opening } from './text.ts';

const OPENS_SENTENCE = /(^|[\n.!?:|"“‘«„–—(\]-]|(?<!\p{L})')\s?$/u;
/** What English writes with a capital before a name, and the days and months, which are capitalised but no names. */
const NO_NAMES =
  /^(Mrs?|Ms|Dr|Sir|Sen|Rep|Gov|Gen|Lt|Col|St|Jr|Sr|Prof|Shri|(Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|June|July|August|(Septem|Octo|Novem|Decem)ber|Jan|Feb|Aug|Sept?|Oct|Nov|Dec)$/;

const NO_CAPITALS = /^(ar|fa|he|hi|ja|ko|zh|ur|bn|th)$/;

/** A word that may be part of a name. */
export interface Word {
  text: string;
  start: number;
  end: number;
  /** As it is written, and without each prefix or ending that it may have. */
  forms: string[];
  /** Whether it directly follows the word before it. */
  continues: boolean;
  isCapitalised: boolean;
  /** Its capital marks a name, as one does not at the start of a sentence, in German or in a Title Like This. */
  isMarked: boolean;
  isOrdinary: boolean;
  isGiven: boolean;
}

export function wordsIn({ text, lang, titleEnd, places }: Opening, lexicon: Lexicon): Word[] {
  const [title, rest] = [text.slice(0, titleEnd), text.slice(titleEnd)].map(capitalisesAll);
  return candidatesIn(text, lang, places).map(({ start, end, forms, continues }) => {
    const written = text.slice(start, end);
    const isCapitalised = /^\p{Lu}/u.test(written);
    const opens = OPENS_SENTENCE.test(text.slice(Math.max(0, start - 3), start));
    const isPlain = lang === 'de' || NO_CAPITALS.test(lang) || (start < titleEnd ? title : rest);
    const isOrdinary = NO_NAMES.test(written) || lexicon.isOrdinary(written);
    return {
      text: written,
      start,
      end,
      forms,
      continues: continues && text[start - 1] !== '\n' && text[start - 2] !== '.',
      isCapitalised,
      isMarked: isCapitalised && !isPlain && (continues || !opens),
      isOrdinary,
      isGiven: isCapitalised && !isOrdinary && lexicon.isGiven(written),
    };
  });
}

/** Short words stay small even in a title's case. */
export function capitalisesAll(text: string): boolean {
  const long = text.match(/[\p{Lu}\p{Ll}]{4,}/gu) ?? [];
  return long.length > 2 && long.filter((word) => /^\p{Ll}/u.test(word)).length < long.length / 6;
}

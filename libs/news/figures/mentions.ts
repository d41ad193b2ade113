import { placesIn } from '../../language/names/index.ts';
import { isQuantity, numbersIn, type WrittenNumber } from '../../language/numbers/index.ts';
import { isStopWord, remembered, stem, words } from '../../language/text/index.ts';
import { type Fate, fatesOf, isBesideFate } from './fates.ts';
import { isPeople, type Thing, thingBetween } from './things.ts';

/** A quantity in a sentence, with what tells it from another. */
export interface Mention extends WrittenNumber {
  fate?: Fate | undefined;
  thing?: Thing | undefined;
  /** The country that is named between it and what it counts, as in "36 Ukrainian drones". */
  whose?: string | undefined;
  /** It is some of a larger count, as in "among them 3 children". */
  isPart: boolean;
  /** The stems of the word that it counts, and of the nearest words of substance before and after those. */
  counted?: string;
  before?: string;
  after?: string;
}

/** The words of a number stop at a pause, or at another number. */
const BREAK = /[,،;؛:，、；：。()（）]|\s[-–—]\s/u;
/** In characters. */
const REACH = 80;
/** As in "the toll rose to 40, from 12": the sentence does not report this value. */
const FORMER = /(?<!\p{L})(from|from an earlier|contre|frente a|statt|zuvor|вместо|مقابل) \p{Sc}?$/iu;
const PART =
  /(?<!\p{L})(including|among them|dont|darunter|davon|entre ell[oa]s|entre el[ea]s|incluindo|tra cui|w tym|в том числе|из них|среди них|включая|بينهم|منهم|מהם|בהם|ביניהם)( \p{L}+){0,2} ?$|(包括|其中|うち)有?$/iu;

/** The quantities that a sentence reports. Dates, ages, ordinals and values that it calls outdated are left out. */
export const mentionsIn = remembered(readMentions);

function readMentions(text: string, lang: string): readonly Mention[] {
  const numbers = numbersIn(text, lang, { withDoubtful: true }).filter(
    ({ doubtful, start, end }) =>
      !doubtful || isBesideFate(text.slice(Math.max(0, start - REACH), start), text.slice(end, end + REACH)),
  );
  const isSeveral = numbers.filter(isQuantity).length > 1;
  const mentions = numbers.flatMap((number, at): Mention[] => {
    if (!isQuantity(number)) return [];
    const left =
      text
        .slice(numbers[at - 1]?.end ?? 0, number.start)
        .slice(-REACH)
        .split(BREAK)
        .at(-1) ?? '';
    const right =
      text
        .slice(number.end, numbers[at + 1]?.start)
        .slice(0, REACH)
        .split(BREAK)[0] ?? '';
    if (isSeveral && FORMER.test(left)) return [];
    const thing = number.kind === 'count' ? thingBetween(left, right) : undefined;
    const whose = thing && whoseIn(right, lang);
    return [{ ...number, thing, whose, isPart: PART.test(left), ...neighbours(left, right, lang) }];
  });
  for (const [mention, fate] of fatesOf(text, mentions.filter(mayCountPeople))) mention.fate = fate;
  return mentions;
}

function mayCountPeople({ kind, value, thing, isPart }: Mention): boolean {
  return kind === 'count' && Number.isInteger(value) && !isPart && (!thing || isPeople(thing));
}

/** An adjective stands before its noun or after it, but "in Kursk" and "over Russia" say where and not whose. */
function whoseIn(right: string, lang: string): string | undefined {
  const [place] = placesIn(right, lang);
  if (!place || place.id !== place.country) return undefined;
  const between = words(right.slice(0, place.start), lang);
  return between.length <= 2 && !between.some((word) => isStopWord(word, lang)) ? place.country : undefined;
}

function neighbours(left: string, right: string, lang: string) {
  const [next = '', ...rest] = words(right, lang);
  const stems = (list: string[]) =>
    list.filter((word) => word !== '' && !isStopWord(word, lang)).map((word) => stem(word, lang));
  return { counted: stems([next])[0], before: stems(words(left, lang)).at(-1), after: stems(rest)[0] };
}

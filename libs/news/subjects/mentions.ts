import { type Listed, plainSpelling } from '../../language/names/index.ts';
import { isStopWord } from '../../language/text/index.ts';
import type { Lexicon } from './lexicon.ts';
import type { Names } from './names.ts';
import { idBySound, isAcronym, keysOf, wordsOfName } from './sound.ts';
import type { Opening } from './text.ts';
import { type Word, wordsIn } from './words.ts';

/** A name in an article, or what may be one. */
export interface Mention {
  text: string;
  inTitle: boolean;
  /** Of a known name. The rest is for the others. */
  id?: string;
  /** Its id by sound. A word has none that is a name only if another article shows it to be. */
  sound?: string;
  /** The consonants of each of its words, in each way that it may be read. */
  keys?: string[][];
  /** It may as well be a product, a place or an event, unless other articles have it too. */
  isDoubtful?: boolean;
}

const MOST_WORDS = 3;
/** Fewer consonants fit too many words for one to confirm a name. */
const FEWEST_CONSONANTS = 3;
/** They are credited in every kind of story, and are the subject of almost none. */
const CREDITED =
  /^(Reuters|AFP|AP|Associated Press|Xinhua|TASS|ТАСС|РИА Новости|ANI|PTI|IANS|dpa|PAP|Yonhap|Bloomberg|CNN|BBC|Getty Images)$/i;
/** After these comes a place, though one too small for the tables. */
const PLACE_BEFORE = /(^|\s)(in|at|near|à|em|no|na|en|w|we|в|во|под|bei) $/i;
/** What these are part of is a place, an event or an outlet. */
const OTHER_THING =
  /(?<!\p{L})(Road|Street|Avenue|Park|Square|Stadium|Stade|Arena|Airport|Station|Bridge|County|Strip|Islands?|Valley|Bay|River|Cup|Coupe|Copa|League|Ligue|Lig[aię]|Lidze|S[ée]ries?|Finals?|Open|Tour|Prix|Games|Awards?|Festival|Day|Friday|News|TV|Times|Post|Journal|CEO|GPS|GDP|PIB|USD|EUR|LIVE|VIP|DNA)(?!\p{L})/u;
/** A word before one of these only begins a name, as in "Ligue 1" and "Banco do Brasil". */
const GOES_ON = /^[ -](\d|\p{Lu}|(de|des|du|do|da|del|of) |d['’])/u;
const JAPANESE_TITLE = /^(氏|さん|大統領|首相|外相|長官|議員|選手|監督|容疑者|被告)/;
const KATAKANA = /^\p{sc=Katakana}/u;

/** The names in an article's opening: the known ones, and the words that look or may sound like others. */
export function mentionsIn(opening: Opening, names: Names, lexicon: Lexicon, outlet = ''): Mention[] {
  const { text, lang, titleEnd } = opening;
  const words = wordsIn(opening, lexicon);
  const listed = names
    .find(text, lang)
    .filter((each) => !isCommonWord(each, words, names, opening))
    .flatMap((each) => withGivenName(each, words, names, lang) ?? []);
  const mentions = listed.map(
    ({ id, start, end }): Mention => ({ id, text: text.slice(start, end), inTitle: start < titleEnd }),
  );
  const rest = words.filter((word) => !listed.some(({ start, end }) => word.start < end && word.end > start));
  for (const run of runsOf(rest, text)) {
    const [{ start }, { end }] = [run[0] as Word, run.at(-1) as Word];
    const mention = { text: text.slice(start, end), inTitle: start < titleEnd };
    const isName = looksLikeName(run, text);
    const sound = isName || run.length > 1 ? idBySound(mention.text, lang) : undefined;
    const id = sound && names.bySound(sound);
    if (id && !names.isBarred(id, mention.text)) mentions.push({ ...mention, id });
    else if (isName) {
      const isDoubtful =
        run.length === 1
          ? !KATAKANA.test(mention.text)
          : run.some(({ isOrdinary }) => isOrdinary) && !run[0]?.isGiven;
      const keys = run.map(({ forms }) => keysOf(forms, lang));
      mentions.push({ ...mention, sound, keys, ...(isDoubtful && { isDoubtful }) });
    } else for (const word of run) mentions.push(...hintOf(word, opening));
  }
  const own = ` ${plainSpelling(outlet)} `;
  return mentions.filter(
    (mention) =>
      !CREDITED.test(mention.text) && !(outlet && own.includes(` ${plainSpelling(mention.text)} `)),
  );
}

/** "Über" and "Uno" open German and Italian sentences, and are then no spellings of Uber and the UN. */
function isCommonWord(
  { id, start, end }: Listed,
  words: Word[],
  names: Names,
  { text, lang }: Opening,
): boolean {
  const written = text.slice(start, end);
  if (!/^\p{Lu}\p{Ll}{2,}$/u.test(written) || written === names.get(id)?.name) return false;
  return (
    isStopWord(written.toLowerCase(), lang) && !words.some((word) => word.start === start && word.isMarked)
  );
}

/** A known person's family name takes in their given name before it. After another, it is a namesake's. */
function withGivenName(listed: Listed, words: Word[], names: Names, lang: string): Listed | undefined {
  const known = names.get(listed.id);
  if (!known) return undefined;
  const at = words.findIndex((word) => word.start === listed.start);
  const before = words[at]?.continues ? words[at - 1] : undefined;
  if (!known.isPerson || !before || wordsOfName(listed.spelling).length > 1) return listed;
  const own = wordsOfName(known.name)
    .slice(0, -1)
    .flatMap((word) => keysOf([word]));
  const keys = keysOf(before.forms, lang);
  if (keys.some((key) => key.length > 1 && own.includes(key))) return { ...listed, start: before.start };
  const isName = before.isGiven || KATAKANA.test(before.text) || (before.isMarked && !isAcronym(before.text));
  // Given names are translated and shortened, but mostly keep their first sound.
  const isAnother = !keys.some((key) => own.some((other) => other[0] === key[0]));
  return isName && !before.isOrdinary && isAnother && !names.find(before.text, lang)[0] ? undefined : listed;
}

/** Words in a row that are no ordinary ones. An organisation's name may end in one, as "Bluewake Lines" does. */
function runsOf(words: readonly Word[], text: string): Word[][] {
  const runs: Word[][] = [];
  for (const word of words) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1);
    const follows =
      last !== undefined &&
      word.continues &&
      word.start - last.end <= 1 &&
      run.length < MOST_WORDS &&
      word.isCapitalised === last.isCapitalised &&
      !isAcronym(word.text) &&
      !isAcronym(last.text);
    const isSurname = run.length === 1 && last?.isGiven && text[word.start - 1] === ' ';
    // Where capitals tell nothing, a name runs from a given name to the family name.
    const fits = word.isCapitalised
      ? word.isMarked || (isSurname && !word.isOrdinary)
      : !word.isOrdinary && (run.length < 2 || KATAKANA.test(word.text));
    if (follows && fits) run.push(word);
    else if (!word.isOrdinary) runs.push([word]);
  }
  return runs;
}

function looksLikeName(run: readonly Word[], text: string): boolean {
  const [first, last] = [run[0] as Word, run.at(-1) as Word];
  if (KATAKANA.test(first.text)) return JAPANESE_TITLE.test(text.slice(last.end, last.end + 4));
  if (!first.isCapitalised || OTHER_THING.test(text.slice(first.start, last.end))) return false;
  if (!first.isGiven && PLACE_BEFORE.test(text.slice(Math.max(0, first.start - 6), first.start)))
    return false;
  if (run.length > 1) return true;
  const standsAlone = !first.continues && !GOES_ON.test(text.slice(last.end, last.end + 5));
  return first.text.length > 2 && (isAcronym(first.text) || (first.isMarked && standsAlone));
}

function hintOf({ text, start, forms, isCapitalised }: Word, { lang, titleEnd }: Opening): Mention[] {
  const keys = keysOf(forms, lang).filter((key) => isCapitalised || key.length >= FEWEST_CONSONANTS);
  return keys.length > 0 ? [{ text, inTitle: start < titleEnd, keys: [keys] }] : [];
}

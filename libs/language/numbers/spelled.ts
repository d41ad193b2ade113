import { rowsOf } from '../tables/index.ts';
import { fold } from '../text/index.ts';
import { type Numeral, wholeNumeral } from './numerals.ts';

/** The forms that CLDR does not spell: each list counts from two up, and `_` is a space. */
const MORE_FORMS: Record<string, string[]> = {
  ar: [
    'اثنين|اثنتين ثلاث اربع خمس ست سبع ثماني|ثمان تسع عشر احد_عشر اثني_عشر ثلاث_عشرة اربع_عشرة خمس_عشرة ست_عشرة سبع_عشرة',
  ],
  hi: ['दो तीन चार पांच छः|छे'],
  ko: ['두_명 세_명 네_명 다섯_명 여섯_명 일곱_명 여덟_명 아홉_명 열_명'],
  pl: ['dwoje|dwojga troje|trojga czworo pięcioro sześcioro siedmioro ośmioro dziewięcioro dziesięcioro'],
  ru: [
    'двое|двоих трое|троих четверо|четверых пятеро|пятерых шестеро|шестерых семеро|семерых восьмеро|восьмерых девятеро|девятерых десятеро|десятерых',
  ],
  uk: [
    'двоє троє четверо пятеро шестеро семеро восьмеро девятеро десятеро',
    'двох трьох чотирьох пяти|пятьох шести|шістьох семи|сімох восьми девяти десяти',
  ],
};
const DOZEN: Record<string, string> = { en: 'a_dozen', de: 'ein_dutzend' };
/** Where the word of a number is something else: "Monday", "Beersheba", "you are", "face". */
const NO_NUMBER: Record<string, string> = {
  en: 'half_a_dozen',
  he: 'יום_שני באר_שבע מצד_שני',
  it: 'tu_sei',
  tr: 'yüz_yüze',
};
/** These part the tens from the units, or the hundreds from both. */
const AND = /^(and|et|y|e|و)$/;
const WORD = /[\p{L}\p{M}]+(?:['’ʼ][\p{sc=Cyrillic}]+)?/gu;
const LONGEST_PHRASE = 4;

/** The value of each folded word or phrase, and 0 for those that only begin one. */
type Spellings = Map<string, number>;
const known = new Map<string, Spellings>();
const NOT_A_NUMBER = -1;

function spellingsOf(lang: string): Spellings {
  if (!/^[a-z]{2}$/.test(lang)) return new Map();
  let spellings = known.get(lang);
  if (spellings) return spellings;
  spellings = new Map();
  const rows = [
    ...rowsOf('numbers', lang).map(([value, forms]) => ({ value: Number(value), forms })),
    ...(MORE_FORMS[lang] ?? []).flatMap((list) =>
      list.split(' ').map((forms, at) => ({ value: at + 2, forms: forms.split('|') })),
    ),
    { value: 12, forms: DOZEN[lang]?.split(' ') ?? [] },
    { value: NOT_A_NUMBER, forms: NO_NUMBER[lang]?.split(' ') ?? [] },
  ];
  for (const { value, forms } of rows) {
    for (const form of forms.flatMap((each) => (lang === 'ar' ? [each, each.replace(/ون$/, 'ين')] : each))) {
      const words = fold(form).split(/[ _]/);
      for (let count = 1; count < words.length; count++) {
        const beginning = words.slice(0, count).join(' ');
        spellings.set(beginning, spellings.get(beginning) ?? 0);
      }
      spellings.set(words.join(' '), value);
    }
  }
  known.set(lang, spellings);
  return spellings;
}

interface Word {
  folded: string;
  start: number;
  end: number;
  /** Only a space or a hyphen parts it from the word before. */
  follows: boolean;
}

/** The numbers that a text writes in words, before any word that scales them. */
export function spelledIn(text: string, lang: string): (Numeral & { start: number; end: number })[] {
  const spellings = spellingsOf(lang);
  if (spellings.size === 0) return [];
  const words = wordsIn(text, lang, spellings);
  const numbers = [];
  for (let at = 0; at < words.length; ) {
    const first = words[at] as Word;
    let { value, next } = phraseAt(words, at, spellings);
    while (value > 10 && words[next]?.follows) {
      const from = AND.test(words[next]?.folded ?? '') ? next + 1 : next;
      const part = phraseAt(words, from, spellings);
      // French counts on from sixty to seventy-nine.
      const room = lang === 'fr' && value % 100 === 60 ? 20 : wholeNumeral(value).step;
      const isPair = from > next && lang === 'en' && value < 100;
      if (part.value <= 0 || part.value >= room || isPair || !words[from]?.follows) break;
      value += part.value;
      next = part.next;
    }
    // A capital within a sentence makes it a name, as in "Group of Seven".
    const isName =
      first.follows && /^\p{Lu}\p{Ll}/u.test(text.slice(first.start, first.end)) && !isTitleCase(text, first);
    const end = words[next - 1]?.end ?? first.end;
    if (value > 0 && !isName) numbers.push({ ...wholeNumeral(value), start: first.start, end });
    at = next;
  }
  return numbers;
}

function isTitleCase(text: string, { end }: Word): boolean {
  return /^ \p{Lu}\p{L}+,? \p{Lu}/u.test(text.slice(end, end + 32));
}

function wordsIn(text: string, lang: string, spellings: Spellings): Word[] {
  let lastEnd = -2;
  return Array.from(text.matchAll(WORD), ({ 0: word, index: start }) => {
    const follows = start === lastEnd + 1 && /[ \u00a0-]/.test(text.charAt(lastEnd));
    lastEnd = start + word.length;
    let folded = fold(word);
    // Arabic and Hebrew join "and" to the next word, and Korean a particle to the last.
    if (!spellings.has(folded))
      folded = lang === 'ko' ? folded.replace(/^명.+/, '명') : folded.replace(/^[وו](?=.)|^ב(?=יומ$)/, '');
    return { folded, start, end: lastEnd, follows };
  });
}

/** The longest phrase that begins at a word. Its value is not positive if there is none. */
function phraseAt(words: Word[], from: number, spellings: Spellings): { value: number; next: number } {
  let found = { value: 0, next: from + 1 };
  let phrase = '';
  for (let at = from; at < from + LONGEST_PHRASE; at++) {
    const word = words[at];
    if (!word || (at > from && !word.follows)) break;
    phrase += at > from ? ` ${word.folded}` : word.folded;
    const value = spellings.get(phrase);
    if (value === undefined) break;
    if (value !== 0) found = { value, next: at + 1 };
  }
  return found;
}

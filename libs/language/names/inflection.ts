import { fold } from '../text/index.ts';

interface Grammar {
  /** What may be joined to the front of a name. */
  prefixes?: string;
  /** What may be joined to its end. `ce>k` stands for an ending `ce` that takes the place of a `k`. */
  endings?: string;
  /** The endings only make adjectives, which for a town are rare and easily another word. */
  adjectival?: true;
  /** What a dictionary's form has at its end, and the other forms do not. */
  own?: RegExp;
}

const EAST_SLAVIC_ADJECTIVE = 'ий ый ая ое ие ые ого ому им ым ом ой ую их ых ими ыми ої ою';
const withStems = (stems: string, endings: string) =>
  stems
    .split(' ')
    .flatMap((stem) => endings.split(' ').map((ending) => stem + ending))
    .join(' ');
const POLISH_ADJECTIVE = 'i a ie iego iej iemu im ich imi o u';

const GRAMMARS: Record<string, Grammar> = {
  ar: {
    adjectival: true,
    prefixes: 'و ب ل ف ال وال بال لل وب ول ولل',
    endings: 'ي يه يا ه يون يين يات ون ين',
    own: /^ال(?=...)/,
  },
  de: { endings: 's e er en em es ern erin' },
  en: { adjectival: true, endings: 's' },
  es: { adjectival: true, endings: 'o a os as e es' },
  fa: { adjectival: true, endings: 'ي يها ها يان' },
  fr: { adjectival: true, endings: 's e es ne nes' },
  he: {
    adjectival: true,
    prefixes: 'ו ה ב ל מ ש וה וב ול ומ שה שב של מה כש',
    endings: 'י ית ים יים יות ת י>ה ית>ה ים>ה ות יות>ה',
  },
  hi: { adjectival: true, endings: 'ी ियों' },
  it: { adjectival: true, endings: 'o a i e hi he' },
  ko: {
    endings: `은 는 이 가 을 를 의 에 도 와 과 로 서 만 에서 으로 에는 에도 에선 과의 와의 에게 까지 부터 보다 에서는 에서도 에서의
      군 군이 군은 군의 군과 군을 인 인이 인들 산 발 행 전 측 시 주 주에서 시는 시가`,
  },
  pl: {
    endings: `a u y i e o em om ie iem owi ach ami ii ji ow ce>k dze>g cie>t dzie>d rze>r ${POLISH_ADJECTIVE}
      ${withStems('sk', POLISH_ADJECTIVE)} cy>k`,
    own: /(?<=....)[aeiy]$/,
  },
  pt: { adjectival: true, endings: 'o a os as s es', own: /(?<=...[nci])o$/ },
  ru: {
    endings: `а я у ю е и ы о ь й ем ей ею ах ам ами ью ец ца цы цев цам цу ${EAST_SLAVIC_ADJECTIVE}
      ${withStems('ск йск', EAST_SLAVIC_ADJECTIVE)}`,
    own: /(?<=....)(ая|ии|[аяьеоыи])$/,
  },
  tr: { endings: 'li lu liler lilar lular' },
  uk: {
    endings: `а я у ю е и ї о ь ем ею єю ах ам ами ові ці>к зі>г щина щині щини щину ий ій ого ому им ом их ими ої ою
      ${withStems('ськ йськ', 'а е і у ий ій ого ому им их ими ої ою')}`,
    own: /(?<=....)(ии|[аяьеои])$/,
  },
};

/** The forms of names in one language. All words are folded. */
export interface Inflection {
  /** What a dictionary's form of a word has in common with its other forms. */
  stemOf(word: string): string;
  /** Each stem that a word of a text may be a form of, the word itself first. */
  stemsOf(word: string): string[];
  /** Whether a word is the noun of a stem, in any case, and no adjective made from it. */
  isNoun(word: string, stem: string): boolean;
}

const LONGEST_AFFIX = 6;
const SHORTEST_STEM = 3;
const inflections = new Map<Grammar | undefined, Inflection>();

export function inflectionOf(lang: string): Inflection {
  const grammar = Object.hasOwn(GRAMMARS, lang) ? GRAMMARS[lang] : undefined;
  const known = inflections.get(grammar);
  if (known) return known;
  const listed = (list = '') => fold(list).match(/\S+/g) ?? [];
  const prefixes = listed(grammar?.prefixes);
  const endings = new Map<string, Set<string>>();
  for (const [ending = '', replaced = ''] of listed(grammar?.endings).map((entry) => entry.split('>'))) {
    endings.set(ending, (endings.get(ending) ?? new Set<string>()).add(replaced));
  }
  // A Korean letter is a syllable.
  const shortest = lang === 'ko' ? SHORTEST_STEM - 1 : SHORTEST_STEM;
  const inflection: Inflection = {
    stemOf: (word) => (grammar?.own ? word.replace(grammar.own, '') : word),
    isNoun: (word, stem) => !grammar?.adjectival || inflection.stemOf(word).endsWith(stem),
    stemsOf(word) {
      const bare = [word];
      for (const prefix of prefixes) {
        if (word.startsWith(prefix) && word.length - prefix.length >= shortest)
          bare.push(word.slice(prefix.length));
      }
      const stems = [...bare];
      for (const each of bare) {
        for (let length = 1; length <= LONGEST_AFFIX && each.length - length >= shortest; length++) {
          for (const replaced of endings.get(each.slice(-length)) ?? [])
            stems.push(each.slice(0, -length) + replaced);
        }
      }
      return stems;
    },
  };
  inflections.set(grammar, inflection);
  return inflection;
}

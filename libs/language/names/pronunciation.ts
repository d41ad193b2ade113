import { toAscii } from '../text/index.ts';

type Rules = [spelling: RegExp, sound: string][];

const letters = (pairs: string) => new Map(pairs.split(' ').map((pair) => [pair.slice(0, 1), pair.slice(1)]));
/** Where a plain transliteration is not the sound that these letters have in foreign names. */
const ABJAD = letters('اa آa أa إi وu ؤu ئi ىi يi یi ةa غg جj چj אa עa בb וu יi כk פf צs שs חh');

const LATIN: Rules = [
  [/ph/g, 'f'],
  [/[ao]ugh|gh(?=t)/g, 'o'],
  [/ch(?=[lr])|ck|c(?![eihyz])|q/g, 'k'],
  [/kh/g, 'h'],
  [/ng$/, 'n'],
  [/^x/, 's'],
  [/x/g, 'ks'],
  [/t?s?ch|sh|[cs]z/g, 'c'],
  [/d?zh|dj/g, 'j'],
  [/t[sz]/g, 's'],
  [/(?<=[tdgbpr])h/g, ''],
];
const BY_SCRIPT: [script: RegExp, rules: Rules][] = [
  [
    /\p{sc=Han}/u,
    [
      [/ng/g, 'n'],
      [/^er/, 'el'],
      [/er/g, 'l'],
      [/[zcs]h|[qx]/g, 'c'],
      [/w/g, 'v'],
      [/r/g, 'j'],
    ],
  ],
  [
    /\p{sc=Hangul}/u,
    [
      [/eu/g, ''],
      [/ng(?![aeiouwy])/g, 'n'],
      [/ch/g, 'c'],
      [/eo/g, 'o'],
      [/ae/g, 'e'],
      [/(?<=s)y/g, ''],
    ],
  ],
  [
    /\p{sc=Katakana}/u,
    [
      [/(?<=[td])[eo](?=[iu])|(?<=[fv])u(?=[aeio])/g, ''],
      [/ts/g, 's'],
      [/[cs]h/g, 'c'],
      [/(?<=[cj])iy/g, ''],
      [/(?<=[td])o(?=r|$)|(?<=.[kgsfbpr])u(?![aeiou])|(?<=^[kgsfbp])u(?=r)/g, ''],
    ],
  ],
  [
    /[\p{sc=Arabic}\p{sc=Hebrew}]/u,
    [
      [/uu/g, 'v'],
      [/^u/, 'v'],
      [/t?sh/g, 'c'],
      [/kh/g, 'h'],
      [/(?<=[td])h/g, ''],
      [/q/g, 'k'],
      [/ts$/, 's'],
    ],
  ],
];

/** Sounds that may stand for another: Chinese has no "ki", Japanese no "ti" or "hu", and Russian no "w". */
const DOUBTS: [script: RegExp, sound: RegExp, or: string][] = [
  [/\p{sc=Han}/u, /j(?=i)/g, 'k'],
  [/\p{sc=Katakana}/u, /c(?=i)/g, 't'],
  [/フ/u, /f(?![aeio])/g, 'h'],
  [/[\p{sc=Han}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Devanagari}]/u, /v(?=.)/g, 'w'],
];

/**
 * Roughly how a word may be said, the likeliest way first, in small Latin letters. `c` is the sound of "sh" or
 * "ch", and `j` that of "Jo".
 */
export function pronunciationsOf(word: string, lang: string): string[] {
  const sound = pronounce(word, lang);
  const others = DOUBTS.filter(([script]) => script.test(word)).map(([, doubtful, or]) =>
    sound.replace(doubtful, or),
  );
  return [...new Set([sound, ...others])];
}

function pronounce(word: string, lang: string): string {
  const respelled = word
    .replace(/[גזצץ]['׳]/g, 'j')
    .replace(/[\u05d0-\u06ff]/g, (letter) => ABJAD.get(letter) ?? letter)
    .replace(/ं(?![पफबभ])/g, 'न')
    .replace(/ज़/g, 'z');
  let sound = toAscii(respelled).replace(/[^a-z]/g, '');
  if (/^(de|pl|nl|cs|sv|da|nb|no|fi|hu)$/.test(lang))
    sound = sound.replace(/w/g, 'v').replace(/(?<!^|d)j/g, 'y');
  const rules = BY_SCRIPT.find(([script]) => script.test(word))?.[1] ?? LATIN;
  for (const [spelling, as] of rules) sound = sound.replace(spelling, as);
  return sound;
}

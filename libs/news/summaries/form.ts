import { hangs } from './hanging.ts';
import { FORMAT, FULL_STOP, isFragment, isFurniture } from './quotable.ts';
import type { Sentence } from './sentence.ts';

const MARKS = {
  asks: /[?？؟]/,
  endsAsking: /[?？؟]["'”»]?$/,
  exclaims: /[!！]/,
  colon: /[:：](?!\d)/,
  divided: /[|｜;；]| [-–—] |[.。] ./,
  quotes: /["“”„«»「」]|(?:^| )['‘]/,
  bracketed: /[[(（【]/,
  trailsOff: /(?:…|\.\.|[:,：，、])[\s\]).]{0,8}$/,
  tag: /(?:^|\s)[#＃]\p{L}/u,
  figure: /\p{Nd}/u,
  format: FORMAT,
};

/** Lines shorter than this are mostly labels, and the more surely the shorter they are. */
const SHORT = 8;
/** Past this many words, and this position, more makes no difference. */
const LONG = 40;
const DEEP = 4;

/** What a line's place, length and punctuation tell of it. */
export function formOf(line: Pick<Sentence, 'text' | 'lang' | 'position' | 'words'>): Record<string, number> {
  const { text, position, words } = line;
  const isText = position > 0;
  const form: Record<string, number> = {
    headline: Number(!isText),
    firstSentence: Number(position === 1),
    depth: Math.min(position, DEEP),
    length: Math.log1p(Math.min(words, LONG)),
    shortness: Math.max(0, SHORT - words),
    unstopped: Number(isText && !FULL_STOP.test(text)),
    fragment: Number(isText && isFragment(line)),
    hangs: Number(isText && hangs(line)),
    furniture: Number(isFurniture(text)),
  };
  for (const [name, mark] of Object.entries(MARKS)) form[name] = Number(mark.test(text));
  form.cutOff = Number(isText) * (form.trailsOff as number);
  return form;
}

import type { Lexicon } from './lexicon.ts';

/** A `quantity` counts or measures. A `date` is a year, day or time, and a `label` names, as in G20 or 12th. */
export type NumberKind = 'quantity' | 'date' | 'label';

interface Setting {
  before: string;
  written: string;
  after: string;
  value: number;
}

const CLOCK_OR_DATE_BEFORE = /\p{Nd}[:/h.]$/u;
const CLOCK_OR_DATE_AFTER =
  /^([:/h.]\p{Nd}|\s?([ap]\.?m\b|uhr\b|gmt|utc)|\s?[月日号時时点월일시](?![間间간]))/iu;
const LABEL_BEFORE = /(\p{LC}-?|[第#№제]|\p{Nd}[-–])$/u;
/** Ordinals ("12th", "1er", "3º"), compounds ("45-year-old") and scores ("2-1"). */
const LABEL_AFTER = /^(\p{LC}{1,3}(?!\p{L})|[ºª]|-\p{L}|[-–]\p{Nd})/u;

/** Words that say a figure is not exact, in the languages of the bundled feeds. */
const HEDGES =
  `about,around,some,nearly,almost,roughly,approximately,over,than,least,to,environ,près de,plus de,moins,
  quelque,unos,unas,casi,cerca de,más de,menos,mais de,quase,circa,oltre,almeno,più di,etwa,rund,fast,als,über,
  mindestens,около,более,почти,свыше,менее,близько,понад,майже,yaklaşık,en az,نحو,حوالي,حوالى,قرابة,أكثر من,حدود,بیش از,
  כ-,מעל,יותר מ-,करीब,लगभग,कम से कम,약,최소`.split(/,\s*/);
const HEDGE_BEFORE = new RegExp(
  String.raw`((?<!\p{L})(${HEDGES.join('|')})|[约約近超逾]过?|至少)\s?\p{Sc}?$`,
  'iu',
);
const HEDGE_AFTER = /^([余餘多여]|.?(以上|左右|余り|超)|\s(से (अधिक|ज्यादा)|على الأقل))/u;

export function isHedged(before: string, after: string): boolean {
  return HEDGE_BEFORE.test(before) || HEDGE_AFTER.test(after);
}

export function roleOf({ before, written, after, value }: Setting, lexicon: Lexicon): NumberKind {
  if (CLOCK_OR_DATE_BEFORE.test(before) || CLOCK_OR_DATE_AFTER.test(after)) return 'date';
  const looksLikeYear = written.length === 4 && value >= 1800 && value < 2100;
  // "2000" and "1900" count people more often than they name a year.
  if (looksLikeYear && (value % 100 !== 0 || /^[年년]/.test(after))) return 'date';
  if ((looksLikeYear || value <= 31) && besideMonth(before, after, lexicon)) return 'date';
  if (/\p{Sc}$/u.test(before) || lexicon.units.has(/^\p{L}+/u.exec(after)?.[0] ?? '')) return 'quantity';
  return LABEL_BEFORE.test(before) || LABEL_AFTER.test(after) ? 'label' : 'quantity';
}

function besideMonth(before: string, after: string, { months }: Lexicon): boolean {
  const previous = /(?<![\p{L}\p{M}])([\p{L}\p{M}]+)\.? $/u.exec(before)?.[1] ?? '';
  const [, next = '', second = ''] =
    /^(?:\.|st|nd|rd|th|er)? (?:de |of |من |ב)?([\p{L}\p{M}]+)( \p{L}+)?/u.exec(after) ?? [];
  return [previous, next, next + second].some((word) => months.has(word.toLowerCase()));
}

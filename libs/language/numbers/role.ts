import { isCurrency, type Lexicon } from './lexicon.ts';

/**
 * What a number is for. A `measure` has a unit such as kilometres or days, and a `count` has none. A `date` is also a
 * year or a time of day, a `score` also a range, and a `label` is part of a name, as in G20.
 */
export type NumberKind =
  'count' | 'measure' | 'money' | 'percentage' | 'age' | 'date' | 'score' | 'ordinal' | 'label';

interface Setting {
  before: string;
  written: string;
  after: string;
  value: number;
  unit: string | undefined;
}

const SCORE_BEFORE = /(?<![\p{Nd}/.:-])\p{Nd}{1,3}([-–—―－比대]| ?[x×] ?)$/u;
const SCORE_AFTER = /^([-–—―－比대]|\s?[x×]\s?)\p{Nd}{1,3}(?![\p{Nd}/-])|^:\p{Nd}(?!\p{Nd})/u;
const CLOCK_OR_DATE_BEFORE = /\p{Nd}[:/h.-]$/u;
const CLOCK_OR_DATE_AFTER =
  /^([:/h.-]\p{Nd}|h(?!\p{L})|\s?([ap]\.?m\b|uhr\b|gmt|utc|बजे)|\s?[月日号時时点월일시](?![間间간]))/iu;
const AGE_BEFORE =
  /(?<!\p{L})(aged?|age of|âgée? de|l'âge de|alter von|в возрасте|у віці|w wieku|aos|בן|בת|בגיל|عمر|العمر) (ה-)?$/iu;
const AGE_AFTER =
  /^([- ]years?[- ]old|-?jährig|-?летн|-?річн|[-–]lat|[-–]letn|enne|\s?([岁歲歳才세살]|वर्षीय|साल की उम्र|yaş|ساله))/iu;
/** As in "a man of 45 years" and "at 45", in French, Spanish, Portuguese and Italian. */
const OF_YEARS = /(?<!\p{L})(de|di|à|a los) $/iu;
const OLDEST = 120;
const ORDINAL_BEFORE = /([第№]|(?<!\p{L})(제|ה-|الـ ?|no\. ?))$/iu;
const ORDINAL_AFTER =
  /^((st|nd|rd|th|er|re|e|ème|-[а-я]{1,3}|व[ेाी][ंँ])(?!\p{L})|[ºª位위]|等(?![待候于於])|번째|回目|度目)/u;
const LABEL_BEFORE = /(\p{LC}-?|\p{sc=Han}-|#)$/u;
const LABEL_AFTER = /^(\p{LC}{1,3}(?!\p{L})|-\p{L})/u;

export function roleOf(setting: Setting, lexicon: Lexicon): NumberKind {
  const { before, written, after, value, unit } = setting;
  const kind = quantityKind(unit);
  if (kind === 'money' || kind === 'percentage') return kind;
  const isShort = written.length <= 3;
  if (isShort && (SCORE_BEFORE.test(before) || SCORE_AFTER.test(after))) return 'score';
  if (value <= 9 && written.length === 1 && /\p{Nd}:$/u.test(before)) return 'score';
  if (CLOCK_OR_DATE_BEFORE.test(before) || CLOCK_OR_DATE_AFTER.test(after)) return 'date';
  const looksLikeYear = written.length === 4 && value >= 1800 && value < 2100;
  // "2000" and "1900" count people more often than they name a year.
  if (looksLikeYear && (value % 100 !== 0 || /^[年년]/.test(after))) return 'date';
  if ((looksLikeYear || value <= 31) && besideMonth(before, after, lexicon)) return 'date';
  if (value <= OLDEST && isAge(setting)) return 'age';
  if (ORDINAL_BEFORE.test(before) || ORDINAL_AFTER.test(after)) return 'ordinal';
  if (lexicon.dotsOrdinals && isShort && /^\. \p{L}/u.test(after)) return 'ordinal';
  if (lexicon.units.has(/^\p{L}+/u.exec(after)?.[0] ?? '')) return kind;
  return LABEL_BEFORE.test(before) || LABEL_AFTER.test(after) ? 'label' : kind;
}

export function quantityKind(unit: string | undefined): NumberKind {
  if (unit === undefined) return 'count';
  return unit === 'percent' ? 'percentage' : isCurrency(unit) ? 'money' : 'measure';
}

function isAge({ before, after, unit }: Setting): boolean {
  if (AGE_BEFORE.test(before) || AGE_AFTER.test(after)) return true;
  if (unit === 'year')
    return OF_YEARS.test(before) && !/(plus|moins|près|más|mais|più|cerca) d[ei] $/iu.test(before);
  // "Ann Roe, 45, said" and "Ann Roe (45)".
  return (
    (/\p{Ll}, $/u.test(before) && /^,/.test(after)) ||
    (/\p{L} ?[(（]$/u.test(before) && /^[)）、]/.test(after))
  );
}

function besideMonth(before: string, after: string, { months }: Lexicon): boolean {
  const previous = /(?<![\p{L}\p{M}])([\p{L}\p{M}]+)\.? $/u.exec(before)?.[1] ?? '';
  const [, next = '', second = ''] =
    /^(?:\.|st|nd|rd|th|er)? (?:de |of |من |ב)?([\p{L}\p{M}]+)( \p{L}+)?/u.exec(after) ?? [];
  return [previous, next, next + second].some((word) => months.has(word.toLowerCase()));
}

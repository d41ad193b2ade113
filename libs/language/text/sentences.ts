import { DOTTED_ORDINALS, isAbbreviation, NAME_ENDINGS, SENTENCE_OPENERS } from './abbreviations.ts';

/** Marks that may end a sentence, with the quotes and brackets that close on them. U+037E is NFC's `;`. */
const ENDING = /([.!?…;؟۔।॥։።။។]+)(?:["'”’“»«)\]]|\s»(?=\s|$))*|([。！？｡]+)[”’」』）》)]*|[「『」』]/gu;
/** Enough of what stands around a full stop to judge it. */
const CONTEXT = 24;
/** A Japanese quotation is one with its sentence, unless it runs on for so long that its end was lost. */
const LONGEST_QUOTATION = 200;
/** Thai parts clauses and sentences alike by a space. A part this long can stand alone. */
const THAI_SENTENCE =
  /.{70,}?\p{sc=Thai}(?<![ๆฯ]) (?=\p{sc=Thai})(?!และ|หรือ|ซึ่ง|ที่|ว่า|เพื่อ|ของ|ๆ)(?=.{30})|.+/guy;

/** The sentences of a text, each exactly as it stands there. A line break always ends one. */
export function splitSentences(text: string, lang: string): string[] {
  return text
    .split(/[\n\r\u2028\u2029]/)
    .flatMap((line) => splitLine(line, lang))
    .flatMap((part) => (lang === 'th' ? (part.match(THAI_SENTENCE) ?? []) : part))
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== '');
}

function splitLine(line: string, lang: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  let quotedSince = Number.NEGATIVE_INFINITY;
  for (const { 0: ending, 1: mark, 2: wideMark, index } of line.matchAll(ENDING)) {
    const end = index + ending.length;
    const after = line.slice(end, end + CONTEXT);
    if (/[「『]/.test(ending)) quotedSince = index;
    else if (/[」』]/.test(ending)) quotedSince = Number.NEGATIVE_INFINITY;
    const ends = wideMark
      ? index - quotedSince > LONGEST_QUOTATION && !(ending !== wideMark && /^[とっなの、，]/.test(after))
      : mark && endsSentence(line.slice(Math.max(start, index - CONTEXT), index), mark, ending, after, lang);
    if (!ends) continue;
    sentences.push(line.slice(start, end));
    start = end;
  }
  sentences.push(line.slice(start));
  return sentences;
}

function endsSentence(before: string, mark: string, ending: string, after: string, lang: string): boolean {
  if (/[।॥۔።။។]/.test(mark)) return true;
  if (mark.endsWith(';') && lang !== 'el') return false;
  const next = /^\s+[\p{Ps}\p{Pi}\p{Pf}\p{Pd}"'¿¡\s]*([\p{L}\p{N}]+|[^,;:.])/u.exec(after)?.[1];
  // Georgian is written in letters that Unicode calls lower case.
  if (next === undefined || (lang !== 'ka' && /^\p{Ll}(?!\p{Lu})/u.test(next))) return false;
  if (/[([]$/.test(before) || !/\p{L}|\p{N}{3}/u.test(before)) return false;
  if (ending !== '.') return true;

  const word = /(?<![\p{L}\p{M}\p{N}])[\p{L}\p{M}\p{N}]+$/u.exec(before)?.[0] ?? '';
  const beforeNumber = /^\p{N}/u.test(next);
  if (/^\d{1,2}$/.test(word))
    return !DOTTED_ORDINALS.has(lang) || (/\d[.,:]\d+$/.test(before) && !beforeNumber);
  const isInitial =
    /^[\p{Lu}\p{sc=Arabic}\p{sc=Hebrew}]$/u.test(word) && !/[°'’\d-].$/.test(before.replace(/\.-/, ''));
  const isDotted = /(?:^|[^\p{L}])\p{L}{1,2}\.\p{L}$/u.test(before);
  // Either half of "z. B.", "u. a." or "т. е.".
  const isSpaced =
    /^\p{L}$/u.test(word) && (/(?<!\p{L})\p{L}{1,2}\.\s\p{L}$/u.test(before) || /^\s\p{L}\./u.test(after));
  const endsName = lang === 'en' && /^\p{Lu}/u.test(word) && NAME_ENDINGS.has(word.toLowerCase());
  if (isInitial || isDotted || isSpaced || endsName) {
    return (
      lang === 'en' &&
      SENTENCE_OPENERS.has(next) &&
      !(next.length === 1 && (isInitial || after.includes(`${next}.`)))
    );
  }
  return !isAbbreviation(word, lang, beforeNumber);
}

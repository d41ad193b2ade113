import anyAscii from 'any-ascii';

const LINE_BREAK = /\r\n?|[\v\f\u0085\u2028\u2029]/g;
const SPACES = /[^\S\n]{2,}|[^\S\n ]/g;
/** No script stacks this many marks, and normalizing them takes time that grows with their square. */
const ENDLESS_MARKS = /(\p{M}{30})\p{M}+/gu;
const AROUND_BREAKS = / ?\n[\n ]*/g;

/** NFC, with one space between words and one line break between lines. Nothing else changes. */
export function tidy(text: string): string {
  return text
    .toWellFormed()
    .replace(ENDLESS_MARKS, '$1')
    .normalize('NFC')
    .replace(LINE_BREAK, '\n')
    .replace(SPACES, ' ')
    .replace(AROUND_BREAKS, '\n')
    .trim();
}

/** Lower-case ASCII that sounds roughly like the text, so that a name looks alike in any script. */
export function toAscii(text: string): string {
  return anyAscii(text).toLowerCase();
}

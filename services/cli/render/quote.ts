import type { Quote } from '../../../libs/events/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { dim } from './style.ts';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}\u200f]/u;
const FIRST_STRONG_ISOLATE = '\u2068';
const POP_ISOLATE = '\u2069';

/** Text that is not ours, safe for a terminal. If it runs right to left, it cannot reorder the rest of its line. */
export function isolate(text: string): string {
  const safe = forTerminal(text);
  return RIGHT_TO_LEFT.test(safe) ? FIRST_STRONG_ISOLATE + safe + POP_ISOLATE : safe;
}

/** A quote on one line: the reader's translation if it has one, and its language if that is not the reader's. */
export function renderQuote({ text, lang, translations }: Quote, reader: string): string {
  if (lang === reader) return isolate(text);
  const translation = translations?.[reader];
  const tag = forTerminal(lang);
  if (translation === undefined) return `${dim(`[${tag}]`)} ${isolate(text)}`;
  return `${isolate(translation)} ${dim(`[machine translation from ${tag}]`)}`;
}

/** The lines of a quote in full: a translation stands beside the original, and never in its place. */
export function quoteLines(quote: Quote, reader: string): string[] {
  const line = renderQuote(quote, reader);
  if (quote.translations?.[reader] === undefined) return [line];
  return [line, renderQuote({ ...quote, translations: undefined }, reader)];
}

/** Where a quote is from. */
export function creditOf({ source, url, articleId }: Quote): string {
  const credit = source || url ? [source ?? [], url ?? []].flat() : [articleId];
  return credit.map(isolate).join('  ');
}

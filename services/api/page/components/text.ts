import { webAddress } from '../../../../libs/news/view/index.ts';
import { type Child, h, joined } from '../dom.ts';
import type { Quote } from '../shapes.ts';
import { ago, dateAndTime, languageName } from '../wording.ts';

/** A headline in one of these may begin with a Latin name, from which a browser would guess wrong. */
const RIGHT_TO_LEFT = new Set(['ar', 'ckb', 'dv', 'fa', 'he', 'ps', 'sd', 'ug', 'ur', 'yi']);

/** The attributes that give a text its direction, fonts and line breaks. */
export function inLanguage(lang: string): { lang: string; dir: string } {
  return { lang, dir: RIGHT_TO_LEFT.has(lang) ? 'rtl' : 'auto' };
}

/** A link out, if the address is of the web. */
export function externalLink(url: string | undefined, ...content: Child[]): HTMLElement {
  const href = webAddress(url);
  if (!href) return h('span', content);
  return h('a.outward', { href, target: '_blank', rel: 'noopener noreferrer' }, content);
}

export function sourceOf({ source, url }: Pick<Quote, 'source' | 'url'>): HTMLElement {
  return externalLink(url, h('bdi', source || 'Unnamed source'));
}

/** A quote's words. A translation stands beside them and says what it is, and never takes their place. */
export function wordsOf({ text, lang, translations }: Quote, reader: string): Child {
  return [h('span.words', inLanguage(lang), text), translationOf({ translations }, reader)];
}

export function translationOf({ translations }: Pick<Quote, 'translations'>, reader: string): Child {
  const translation = translations?.[reader];
  const mark = h('small', inLanguage('en'), 'machine translation');
  return translation && h('span.translation', inLanguage(reader), translation, ' ', mark);
}

export function quoted(quote: Quote, reader: string, ...notes: Child[]): HTMLElement {
  const credit = joined([sourceOf(quote), quote.lang !== reader && languageName(quote.lang), ...notes]);
  return h('blockquote', wordsOf(quote, reader), h('cite', credit));
}

export function languageTag(
  lang: string,
  state: 'carries' | 'lacks' | 'unchecked' | 'mine' | 'plain' = 'plain',
) {
  const name = languageName(lang);
  const titles = {
    carries: `Reported in ${name}`,
    lacks: `Not found in ${name}`,
    unchecked: `${name}: cannot tell`,
  };
  const title = state === 'mine' || state === 'plain' ? name : titles[state];
  return h('abbr.tag', { title, 'aria-label': title, 'data-state': state }, lang);
}

export function timeAgo(time: string): HTMLElement {
  return h('time.ago', { datetime: time, title: dateAndTime(time) }, ago(time));
}

export function refreshTimes(): void {
  for (const time of document.querySelectorAll<HTMLTimeElement>('time.ago')) {
    if (time.textContent !== ago(time.dateTime)) time.textContent = ago(time.dateTime);
  }
}

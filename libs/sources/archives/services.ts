// What the exports of news services have that is not the article's.
import type { Article } from '../../events/index.ts';
import { isGoogleNews, unsigned } from '../feeds/index.ts';

/** What stands in for a text that was withdrawn, or that the plan does not include. */
const PLACEHOLDER = /^(\[(removed|deleted)\]|only available in .{0,40} plans?)$/i;
/** How NewsAPI and GNews end a text that they have cut. */
const CUT_MARK = / ?\[\+?\d{1,9} chars\]$/;

export function isPlaceholder(value: unknown): boolean {
  return typeof value === 'string' && PLACEHOLDER.test(value.trim());
}

/** Whether a row only keeps the place of an article that was withdrawn. */
export function isWithdrawn(fields: Record<string, unknown>, given: Record<string, unknown>): boolean {
  return given.title === undefined && given.text === undefined && Object.values(fields).some(isPlaceholder);
}

/** The article without a service's marks. */
export function withoutMarks(article: Article, { source, description }: Record<string, unknown>): Article {
  const { url, text } = article;
  // NewsAPI, whose `source` is an object, passes on the headlines of Google News.
  const isSigned = source instanceof Object || isGoogleNews(url);
  const whole = { ...article, ...(isSigned && unsigned(article, url)) };
  if (!text || !CUT_MARK.test(text)) return whole;
  const start = text.replace(CUT_MARK, '');
  const teaser = typeof description === 'string' && !isPlaceholder(description) ? description.trim() : '';
  const repeats = start.includes(teaser.slice(0, OPENING));
  return { ...whole, text: repeats ? start : `${teaser}\n${start}` };
}

/** A teaser is often the start of the text, cut elsewhere. */
const OPENING = 40;

import { z } from 'zod';
import type { Limits } from '../../platform/settings/index.ts';
import type { RawFeed, RawItem } from './feed.ts';
import { FeedError, parseJson, tooDeep, tooManyItems } from './feed-error.ts';
import { plainLine, plainProse, printable } from './markup/plain-text.ts';

/** A field of the wrong type is as good as absent. */
const text = z
  .union([z.string(), z.number().transform(String)])
  .optional()
  .catch(undefined);

const feedSchema = z.object({
  title: text,
  language: text,
  home_page_url: text,
  feed_url: text,
  items: z.array(z.unknown()),
});

const itemSchema = z.object({
  id: text,
  url: text,
  external_url: text,
  title: text,
  summary: text,
  content_html: text,
  content_text: text,
  date_published: text,
  date_modified: text,
  language: text,
});

export function readJsonFeed(json: string, limits: Limits): RawFeed {
  const { data: feed } = feedSchema.safeParse(readJson(json, limits));
  if (!feed) throw new FeedError('unknown', 'this is JSON, but not a JSON Feed: it has no list of items');
  if (feed.items.length > limits.feedItems) throw tooManyItems(limits);
  return {
    format: 'json',
    title: feed.title && plainLine(feed.title),
    lang: feed.language,
    siteUrl: feed.home_page_url,
    selfUrl: feed.feed_url,
    hints: { skipHours: [], skipDays: [] },
    items: feed.items.map(readItem),
    truncated: false,
  };
}

function readItem(value: unknown): RawItem {
  const { data: item } = itemSchema.safeParse(value);
  if (!item) return { dates: [], fault: 'it is not an object' };
  return {
    title: item.title && plainLine(item.title),
    summary: item.summary && plainProse(item.summary),
    content: plainProse(item.content_html ?? '') || printable(item.content_text ?? ''),
    link: item.url || (/^https?:\/\//i.test(item.id ?? '') ? item.id : item.external_url),
    guid: item.id,
    dates: [item.date_published ?? [], item.date_modified ?? []].flat(),
    updated: item.date_modified,
    lang: item.language,
  };
}

function readJson(json: string, limits: Limits): unknown {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < json.length; at++) {
    const character = json[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === '\\' ? 1 : 0;
    else if (character === ']' || character === '}') depth--;
    else if ((character === '[' || character === '{') && ++depth > limits.feedDepth) throw tooDeep(limits);
  }
  // Templates leave raw line breaks in strings, which JSON forbids.
  return parseJson(json.replace(/\p{Cc}/gu, ' '));
}

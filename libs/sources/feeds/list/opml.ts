import type { Limits } from '../../../platform/settings/index.ts';
import { tooDeep } from '../feed-error.ts';
import { Entities } from '../xml/entities.ts';
import { escapeXml } from '../xml/repair.ts';
import { type Entry, type ListedFeed, lineBreaks } from './listed-feed.ts';

/** OPML allows attributes of one's own only in a namespace. */
const NAMESPACE = 'urn:crosswire:opml';

const OUTLINE = /<(\/?)outline(?=[\s/>])/gi;

/** Exports leave quotation marks and markup unescaped in values, so a value ends only where an attribute can. */
const ATTRIBUTE_START = /\s([\w:.-]{1,40})\s?=\s?(["'])/g;
const VALUE_END = {
  '"': /"(?=\s*(?:\/?>\s*(?:<|$)|[\w:.-]{1,40}\s?=|$))/g,
  "'": /'(?=\s*(?:\/?>|[\w:.-]{1,40}\s?=|$))/g,
};

/** The feeds of an OPML document. The folders that hold a feed become its tags. */
export function* opmlEntries(opml: string, limits: Limits): Generator<Entry> {
  const entities = new Entities(limits);
  const folders: (string | undefined)[] = [];
  for (const { line, closes, tag } of outlines(opml)) {
    if (closes) {
      folders.pop();
      continue;
    }
    const { values, empty } = attributesOf(tag);
    const get = (name: string) => entities.decode(values.get(name) ?? '').trim() || undefined;
    const name = get('title') ?? get('text');
    const isFeed = values.has('xmlurl') || /^(rss|atom)$/i.test(get('type') ?? '');
    if (isFeed) {
      const categories = get('category')?.split(',') ?? [];
      const fields = {
        url: get('xmlurl') ?? get('url'),
        name: name === get('xmlurl') ? undefined : name,
        publisher: get('crosswire:publisher'),
        country: get('crosswire:country'),
        lang: get('language'),
        tags: [...folders, ...categories.map((category) => category.replace(/^\s*\//, ''))],
        every: get('crosswire:every'),
        encoding: get('crosswire:encoding'),
        timeZone: get('crosswire:timezone'),
      };
      yield { line, fields };
    } else if (!empty && folders.length >= limits.feedDepth) throw tooDeep(limits);
    // A feed that is left open holds nothing, so a run of them is not nesting.
    if (!empty && (!isFeed || /<\/outline/i.test(tag)))
      folders.push(isFeed ? undefined : name?.slice(0, 200));
  }
}

/** Each outline tag, with what follows it up to the next. */
function* outlines(opml: string) {
  const text = withoutComments(opml);
  const marks = text.matchAll(OUTLINE);
  let line = 1;
  let counted = 0;
  for (let mark = marks.next().value; mark; ) {
    const next = marks.next().value;
    line += lineBreaks(text.slice(counted, mark.index));
    counted = mark.index;
    const end = next ? next.index + next[0].length : text.length;
    yield { line, closes: mark[1] === '/', tag: text.slice(mark.index, end) };
    mark = next;
  }
}

function withoutComments(text: string): string {
  return text.replace(/<!--.*?(?:-->|$)/gs, (comment) => '\n'.repeat(lineBreaks(comment)));
}

function attributesOf(tag: string): { values: Map<string, string>; empty: boolean } {
  const values = new Map<string, string>();
  let at = 0;
  for (;;) {
    ATTRIBUTE_START.lastIndex = at;
    const start = ATTRIBUTE_START.exec(tag);
    if (!start || tag.slice(at, start.index).includes('>')) break;
    const [all, name = '', quote] = start;
    const ending = VALUE_END[quote === '"' ? '"' : "'"];
    ending.lastIndex = start.index + all.length;
    const end = ending.exec(tag)?.index;
    if (end === undefined) break;
    if (!values.has(name.toLowerCase()))
      values.set(name.toLowerCase(), tag.slice(start.index + all.length, end));
    at = end + 1;
  }
  return { values, empty: tag[tag.indexOf('>', at) - 1] === '/' };
}

/** OPML 2.0 that any reader can import, and from which `readFeedList` gets every field back. */
export function writeOpml(feeds: ListedFeed[]): string {
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<opml version="2.0" xmlns:crosswire="${NAMESPACE}">`,
    '  <head><title>crosswire feeds</title></head>',
    '  <body>',
    ...feeds.map((feed) => `    <outline${outlineAttributes(feed)}/>`),
    '  </body>',
    '</opml>',
    '',
  ].join('\n');
}

function outlineAttributes(feed: ListedFeed): string {
  const { url, name, publisher, country, lang, tags, every, encoding, timeZone } = feed;
  const attributes = {
    type: 'rss',
    text: name ?? url,
    title: name,
    xmlUrl: url,
    language: lang,
    category: tags?.join(','),
    'crosswire:publisher': publisher,
    'crosswire:country': country,
    'crosswire:every': every === undefined ? undefined : `${every}ms`,
    'crosswire:encoding': encoding,
    'crosswire:timeZone': timeZone,
  };
  return Object.entries(attributes)
    .map(([key, value]) => (value ? ` ${key}="${escapeXml(value)}"` : ''))
    .join('');
}

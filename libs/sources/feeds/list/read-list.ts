import { messageOf } from '../../../platform/errors/index.ts';
import type { Limits } from '../../../platform/settings/index.ts';
import {
  findHeader,
  isZip,
  parseLenientJson,
  readSheets,
  sheetRows,
  splitLines,
  tableRows,
} from '../../tables/index.ts';
import { decode, unpack } from '../decode.ts';
import { FeedError, parseJson } from '../feed-error.ts';
import { scan } from '../markup/scan.ts';
import { findRoot } from '../root.ts';
import { Entities } from '../xml/entities.ts';
import {
  COLUMNS,
  type Entry,
  type FeedList,
  type ListOptions,
  lineBreaks,
  listedFeed,
} from './listed-feed.ts';
import { opmlEntries } from './opml.ts';

/** A whole address within a line. */
const ADDRESS = /(?:https?|feed|file):\/\/[^\s"<>|]+/i;

/**
 * Reads OPML, a sitemap index, a table with a header, a spreadsheet, JSON, or one address a line.
 * Undefined if the document is no list but a feed or a web page.
 */
export async function readFeedList(bytes: Uint8Array, options: ListOptions): Promise<FeedList | undefined> {
  const { limits } = options;
  const whole = unpack(bytes, 'the list', 'feedSize', limits);
  const entries = isZip(whole)
    ? await spreadsheetEntries(whole, limits)
    : entriesOf(decode(whole, options), limits);
  if (!entries) return undefined;

  const list: FeedList = { feeds: [], problems: [] };
  for await (const entry of entries) {
    const feed = 'problem' in entry ? entry.problem : listedFeed(entry.fields, options);
    if (typeof feed === 'string') list.problems.push({ line: entry.line, problem: feed });
    else list.feeds.push(feed);
    if (list.feeds.length + list.problems.length > limits.feedItems) {
      throw new FeedError('limit', `the list has more than ${limits.feedItems} entries (limits.feedItems)`);
    }
  }
  if (list.feeds.length > 0) return list;
  const [first] = list.problems;
  throw new FeedError('unknown', `it lists no feed${first ? `; line ${first.line}: ${first.problem}` : ''}`);
}

async function spreadsheetEntries(bytes: Uint8Array, limits: Limits): Promise<Iterable<Entry>> {
  const sheets = await readSheets(bytes, limits).catch((error) => {
    throw new FeedError('unknown', messageOf(error));
  });
  const asLines = () =>
    sheets
      .flat()
      .map((cells) => cells.join('\t'))
      .join('\n');
  return sheetRows(sheets, COLUMNS.url, Object.values(COLUMNS).flat()) ?? lineEntries(asLines(), 0);
}

function entriesOf(text: string, limits: Limits): Iterable<Entry> | AsyncIterable<Entry> | undefined {
  if (text.trim() === '') throw new FeedError('empty', 'the document is empty');
  const root = findRoot(text);
  if (root === 'opml' || root === 'outline') return opmlEntries(text, limits);
  if (root === 'sitemapindex') return sitemapEntries(text, limits);
  // Line numbers stay as they are.
  const uncommented = text.replace(/^[ \t]*(?:#|\/\/|```).*/gm, '');
  if (/^\s*(\{|\[\s*["{\]])/.test(uncommented)) return jsonEntries(uncommented);
  if (root && (/^\s*</.test(text) || /^(rss|feed|rdf:rdf|html)$/.test(root))) return undefined;
  const header = findHeader(text.slice(0, limits.lineSize), COLUMNS.url, Object.values(COLUMNS).flat());
  const lines = splitLines([text], limits.lineSize);
  // Below a lone "URL" there are no cells, and an address may hold commas.
  if (header && header.columns.length > 1) return tableRows(lines, header, limits.lineSize);
  return lineEntries(text, header?.line ?? 0);
}

/** An array of addresses or of objects, or objects one to a line. Undefined for a JSON Feed. */
function jsonEntries(text: string): Entry[] | undefined {
  const entryOf = (value: unknown, line: number) => ({
    line,
    fields: value instanceof Object ? { ...value } : { url: value },
  });
  if (/"(items|version)"\s*:/.test(text)) return undefined;
  if (/^\s*\{[^\n]*\}[^\S\n]*\n\s*\{/.test(text)) {
    return text
      .split('\n')
      .flatMap((json, at) => (json.trim() ? entryOf(parseJson(json.trim(), parseLenientJson), at + 1) : []));
  }
  const value = parseJson(text.trim(), parseLenientJson);
  const values = value instanceof Object && 'feeds' in value ? value.feeds : value;
  return [values].flat().map((entry) => entryOf(entry, 1));
}

/** Words beside an address are its name. Words above the first address are the list's title. */
function* lineEntries(text: string, headerLine: number): Generator<Entry> {
  let begun = false;
  for (const [at, written] of text.split(/\r\n|\n|\r/).entries()) {
    const line = at + 1;
    const content = written
      .replace(/(^|\s)(#|\/\/\s).*/s, '')
      .trim()
      .replace(/^([-*•]|\d{1,4}[.)])\s+/, '');
    if (line <= headerLine || !/[^\s,;"|`]/.test(content)) continue;
    const addresses = content
      .split(/[\s,;|](?=["<]?(?:https?|feed):\/\/)/i)
      .filter((part) => ADDRESS.test(part));
    if (addresses.length > 1) {
      for (const part of addresses) yield { line, fields: { url: splitAddress(part).url } };
    } else if (addresses.length === 1) yield { line, fields: splitAddress(content) };
    else if (begun || /^\S[^\s./]*[./]\S+$/.test(content)) yield { line, fields: { url: content } };
    else continue;
    begun = true;
  }
}

function splitAddress(content: string): { url: string; name: string } {
  const { 0: found = '', index = 0 } = ADDRESS.exec(content) ?? {};
  // A comma or semicolon ends an address where a name or nothing follows, and is part of it elsewhere.
  const [url = ''] = (content[index - 1] === '(' ? found.replace(/\)$/, '') : found).split(
    /[,;](?=[,;]|$|\p{Lu}[^=/]{0,200}$)/u,
  );
  const beside =
    index > 0 ? content.slice(0, index) + content.slice(index + url.length) : content.slice(url.length);
  return {
    url,
    name:
      beside.split(/[\t,;|"<>[\]()]|\s-\s|:\s/).find((part) => /\p{L}/u.test(part) && part !== 'url') ?? '',
  };
}

/** The sitemaps that a sitemap index lists. */
function* sitemapEntries(index: string, limits: Limits): Generator<Entry> {
  const entities = new Entities(limits);
  let line = 1;
  let counted = 0;
  let url: string | undefined;
  for (const token of scan(index)) {
    if (token.kind === 'open' && token.name === 'loc') {
      line += lineBreaks(index.slice(counted, token.at));
      counted = token.at;
      url = '';
    } else if (url !== undefined && 'text' in token) url += entities.decode(token.text);
    else if (url !== undefined) {
      yield { line, fields: { url } };
      url = undefined;
    }
  }
}

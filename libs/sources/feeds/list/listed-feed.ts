import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Feed } from '../../../events/index.ts';
import { primaryTag } from '../../../language/tags/index.ts';
import { countryCode } from '../../../platform/countries/index.ts';
import { encoding as encodingName, positiveDuration, timeZone } from '../../../platform/settings/index.ts';
import { mistypedAddress } from '../../keys/index.ts';
import { matchColumns } from '../../tables/index.ts';
import type { DocumentOptions } from '../feed.ts';
import { pathOf, resolveLink } from '../links.ts';
import { printable } from '../markup/plain-text.ts';
import { outletName } from '../names.ts';

export type ListedFeed = Pick<
  Feed,
  'url' | 'name' | 'publisher' | 'country' | 'lang' | 'tags' | 'every' | 'encoding' | 'timeZone'
>;

export interface FeedList {
  /** In the list's order, with its repeats. */
  feeds: ListedFeed[];
  problems: { line: number; problem: string }[];
}

export interface ListOptions extends DocumentOptions {
  /** The folder of a list that is a file, in which it may name other files. */
  folder?: string;
}

/** One entry of a list in any format, as written. */
export type Entry = { line: number; fields: Record<string, unknown> } | { line: number; problem: string };

export function lineBreaks(text: string): number {
  return text.match(/\r\n|\n|\r/g)?.length ?? 0;
}

export const COLUMNS = {
  url: [
    'xmlurl',
    'feedurl',
    'rssurl',
    'feedlink',
    'rsslink',
    'url',
    'rss',
    'rssfeed',
    'link',
    'address',
    'feed',
  ],
  name: ['name', 'title', 'text', 'feedname', 'outlet', 'source'],
  publisher: ['publisher', 'owner'],
  country: ['country', 'countrycode'],
  lang: ['lang', 'language'],
  tags: ['tags', 'tag', 'category', 'categories', 'folder'],
  every: ['every', 'interval'],
  encoding: ['encoding', 'charset'],
  timeZone: ['timezone', 'tz'],
};

/** The feed that an entry names, or what is wrong with it. */
export function listedFeed(fields: Record<string, unknown>, options: ListOptions): ListedFeed | string {
  const columns = matchColumns(Object.keys(fields), COLUMNS);
  const value = (field: keyof typeof COLUMNS) =>
    columns[field].map((column) => fields[column]).find((given) => given || given === 0);
  const text = (field: keyof typeof COLUMNS) => textOf(value(field));

  const written = text('url');
  if (!written) return 'it has no address';
  const url = addressOf(written, options);
  if (!url) return `${JSON.stringify(mistypedAddress(written).slice(0, 80))} is not the address of a feed`;
  const every = value('every') === undefined ? undefined : positiveDuration.safeParse(value('every'));
  if (every?.error) return `every: ${every.error.issues[0]?.message}`;
  const encoding = encodingName.optional().safeParse(text('encoding'));
  if (encoding.error) return `encoding: ${encoding.error.issues[0]?.message}`;
  const zone = timeZone.optional().safeParse(text('timeZone'));
  if (zone.error) return `timeZone: ${zone.error.issues[0]?.message}`;
  const place = text('country');
  const country = place && countryCode(place);
  if (place && !country) {
    return `country: expected a code such as QA or an English name, not ${JSON.stringify(place.slice(0, 80))}`;
  }
  const tags = [value('tags')]
    .flat()
    .flatMap((tag) => (Array.isArray(value('tags')) ? tag : textOf(tag)?.split(/[,;|]/)));
  const distinct = [...new Set(tags.flatMap((tag) => textOf(tag) ?? []))];
  return {
    url,
    name: outletName(text('name')),
    publisher: outletName(text('publisher')),
    country,
    lang: primaryTag(text('lang')),
    tags: distinct.length > 0 ? distinct : undefined,
    every: every?.data,
    encoding: encoding.data,
    timeZone: zone.data,
  };
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? printable(value).replaceAll('\n', ' ') || undefined : undefined;
}

/** Only a list that is itself a file may name files. */
function addressOf(written: string, { url, folder }: ListOptions): string | undefined {
  const address = written.replace(/^feed:(?=http)/i, '').replace(/^feed:\/\//i, 'http://');
  if (/^file:/i.test(address))
    return url === undefined && pathOf(address) ? URL.parse(address)?.href : undefined;
  if (/^https?:\/\//i.test(address)) return resolveLink(address);
  const isFileName = /^[^/]+\.(xml|rss|atom|rdf|json|gz)$/i.test(address);
  if (!isFileName && /^[\p{L}\d-]+(\.[\p{L}\d-]+)*\.\p{L}{2,}(:\d+)?(\/\S*)?$/u.test(address)) {
    return resolveLink(`https://${address}`);
  }
  if (!isFileName && !/^[^:\s/]*\/[^:]*$/.test(address)) return undefined;
  if (url !== undefined) return resolveLink(address, url);
  return folder === undefined ? undefined : pathToFileURL(resolve(folder, address)).href;
}

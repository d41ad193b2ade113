import Parser from 'rss-parser';
import type { Limits } from '../../../platform/settings/index.ts';
import type { PollingHints, RawFeed, RawItem } from '../feed.ts';
import { plainLine, plainProse, printable } from '../markup/plain-text.ts';
import { CHANNEL, type Dialect, ITEM } from './dialects.ts';
import { repair } from './repair.ts';

type Attributes = Record<string, string | undefined>;

/** An element as rss-parser hands it over: its text, its attributes, and its children by name. */
type Parsed = { _?: string; $?: Attributes } & { [name: string]: (string | Parsed)[] | undefined };

interface Field {
  text: string;
  attributes: Attributes;
}

/** By itself rss-parser gives the first element of a name, without its attributes. This asks for all, as `<name>`. */
const inFull = (paths: Record<string, string[]>) =>
  [...new Set(Object.values(paths).flatMap((list) => list.map((path) => path.replace(/\/.*/, ''))))].map(
    (name) => [name, `<${name}>`, { keepArray: true }],
  );

// rss-parser's types do not know that the channel's fields take the same options as an item's.
const customFields = {
  item: [...inFull(ITEM), ['$', '$', { keepArray: true }]],
  feed: inFull(CHANNEL) as never,
};

export async function readXml(text: string, dialect: Dialect, limits: Limits): Promise<RawFeed> {
  const { xml, outer, truncated, lastItemCut } = repair(text, dialect, limits);
  const parsed = await new Parser<Parsed, Parsed>({ customFields }).parseString(xml);

  const items = parsed.items.map((item) => readItem(item, dialect));
  const last = items.at(-1);
  if (last && lastItemCut) last.fault = 'the document breaks off inside it';
  const links = fields(parsed, CHANNEL.link);
  const inherited = (name: string) => outer.flatMap((attributes) => attributes.get(name) ?? []);
  return {
    format: dialect.format,
    title: firstText(parsed, CHANNEL.title, plainLine),
    lang: firstText(parsed, CHANNEL.lang) ?? inherited('xml:lang').at(-1),
    siteUrl: addressOf(pageLink(links)),
    selfUrl: links.find(({ attributes }) => attributes.rel === 'self')?.attributes.href,
    bases: inherited('xml:base'),
    hints: readHints(parsed),
    items,
    truncated,
  };
}

function readItem(item: Parsed, { format }: Dialect): RawItem {
  const links = fields(item, ITEM.link);
  const link = pageLink(links);
  const [guid] = fields(item, ITEM.guid);
  const name = guid?.text || item.$?.['rdf:about'];
  const isPermalink =
    /^https?:\/\//i.test(name ?? '') && guid?.attributes.ispermalink?.toLowerCase() !== 'false';
  const updated = firstText(item, ITEM.updated);
  return {
    title: firstText(item, ITEM.title, plainLine),
    summary: bodyOf(fields(item, ITEM.summary), format),
    content: bodyOf(fields(item, ITEM.content), format),
    link: addressOf(link) ?? (isPermalink ? name : addressOf(links.find(isRelated))),
    bases: [item.$?.['xml:base'] ?? [], link?.attributes['xml:base'] ?? []].flat(),
    originalLink: firstText(item, ITEM.originalLink),
    guid: name,
    dates: fields(item, [...ITEM.published, ...ITEM.updated]).map(({ text }) => text),
    updated,
    lang: firstText(item, ITEM.lang) ?? item.$?.['xml:lang'],
    source: firstText(item, ITEM.source, plainLine),
    sourceUrl:
      fields(item, ITEM.source)[0]?.attributes.url ?? addressOf(pageLink(fields(item, ITEM.sourceUrl))),
  };
}

/** RSS has the address as text; Atom has it in one of several links, of which we want the web page. */
function pageLink(links: Field[]): Field | undefined {
  const alternates = links.filter(({ attributes: { href, rel } }) => href && (!rel || rel === 'alternate'));
  return (
    links.find(({ text, attributes }) => text && !attributes.href) ??
    alternates.find(({ attributes }) => /html|^$/i.test(attributes.type ?? '')) ??
    alternates[0]
  );
}

function isRelated({ attributes: { rel, type = 'html' } }: Field): boolean {
  return rel !== 'enclosure' && rel !== 'replies' && type.includes('html');
}

function addressOf(link: Field | undefined): string | undefined {
  return link?.attributes.href || link?.text || undefined;
}

function bodyOf(candidates: Field[], format: Dialect['format']): string | undefined {
  for (const { text, attributes } of candidates) {
    const { type = '', mode } = attributes;
    if (type.includes('/') && !/^text\/|html/.test(type)) continue;
    const body = mode === 'base64' ? Buffer.from(text, 'base64').toString() : text;
    // Atom's plain text is often HTML all the same, which its end tags give away.
    const isPlain = format === 'atom' && /^text(\/plain)?$/.test(type) && !/<\/|&#?\w+;/.test(body);
    const plain = isPlain ? printable(body) : plainProse(body);
    if (plain) return plain;
  }
  return undefined;
}

const PERIOD_HOURS = new Map(
  Object.entries({ hourly: 1, daily: 24, weekly: 168, monthly: 720, yearly: 8760 }),
);
const DAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];

function readHints(channel: Parsed): PollingHints {
  const period = PERIOD_HOURS.get(firstText(channel, CHANNEL.period)?.toLowerCase() ?? '') ?? 0;
  const minutes = [
    Number(firstText(channel, CHANNEL.ttl)),
    (period * 60) / Number(firstText(channel, CHANNEL.frequency) ?? 1),
  ].find((value) => value > 0 && Number.isFinite(value));
  const hours = fields(channel, CHANNEL.skipHours).map(({ text }) => Number.parseInt(text, 10) % 24);
  const days = fields(channel, CHANNEL.skipDays).map(({ text }) =>
    DAYS.indexOf(text.slice(0, 3).toLowerCase()),
  );
  return {
    interval: minutes && Math.round(minutes * 60_000),
    skipHours: [...new Set(hours.filter((hour) => hour >= 0))],
    skipDays: [...new Set(days.filter((day) => day >= 0))],
  };
}

function fields(parsed: Parsed, paths: string[]): Field[] {
  return paths
    .flatMap((path) => {
      const [top, ...below] = path.split('/');
      return below.reduce(childrenOf, childrenOf([parsed], `<${top}>`));
    })
    .map(({ _: text = '', $: attributes = {} }) => ({ text: text.trim(), attributes }));
}

function childrenOf(parents: Parsed[], name: string): Parsed[] {
  return parents
    .flatMap((parent) => (Array.isArray(parent[name]) ? parent[name] : []))
    .map((child) => (typeof child === 'string' ? ({ _: child } as Parsed) : child));
}

function firstText(parsed: Parsed, paths: string[], clean = (text: string) => text): string | undefined {
  for (const { text } of fields(parsed, paths)) {
    const cleaned = clean(text);
    if (cleaned) return cleaned;
  }
  return undefined;
}

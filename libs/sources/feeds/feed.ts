import type { Article } from '../../events/index.ts';
import type { Limits } from '../../platform/settings/index.ts';

export interface DocumentOptions {
  /** Where the document came from, after redirects. Relative links are resolved against it. */
  url?: string;
  contentType?: string;
  /** What the operator says of it. The encoding wins over what it declares, and the others help to read its dates. */
  encoding?: string;
  country?: string;
  lang?: string;
  timeZone?: string;
  /** When it was fetched, if it is read live. That tells which way a date such as 01/02/2024 is meant. */
  now?: number;
  limits: Limits;
}

export interface ParsedFeed {
  format: 'rss' | 'rdf' | 'atom' | 'json' | 'sitemap';
  title?: string;
  /** As declared, which is often wrong. */
  lang?: string;
  siteUrl?: string;
  hints: PollingHints;
  /** In document order. */
  items: FeedItem[];
  /** Whether the document breaks off before its end. */
  truncated: boolean;
}

export interface PollingHints {
  /** The least time between polls that the feed asks for, in milliseconds. */
  interval?: number;
  /** Hours in UTC. */
  skipHours: number[];
  /** Sunday is 0. */
  skipDays: number[];
}

export interface FeedItem {
  article: Article & { id: string; published: string | null };
  updated?: string;
  /** The date as it is written, where `published` is null because it cannot be read. */
  unreadDate?: string;
  guid?: string;
  /** The id that its link alone would give it, and whether the feed gives that link to too many for that. */
  link?: { id: string; isShared: boolean };
  /** The address of the outlet that an aggregator names as the origin. */
  sourceUrl?: string;
  /** Why the item makes no article. */
  skipped?: string;
  /** Set if it is skipped only because another item is the same article. */
  repeats?: 'exactly' | 'in other words';
}

/** A feed as one format's reader found it: text is plain, but links, dates and identity are still open. */
export interface RawFeed extends Omit<ParsedFeed, 'items'> {
  selfUrl?: string;
  /** `xml:base` values, outermost first. */
  bases?: string[];
  items: RawItem[];
}

export interface RawItem {
  title?: string;
  summary?: string;
  content?: string;
  link?: string;
  bases?: string[];
  /** The article's own address, where `link` leads through a click counter. */
  originalLink?: string;
  guid?: string;
  /** Dates as written, the one that best says when it was published first. */
  dates: string[];
  updated?: string;
  lang?: string;
  source?: string;
  sourceUrl?: string;
  /** What is wrong with the item itself. */
  fault?: string;
}

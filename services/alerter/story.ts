import {
  DEMO_TAG,
  type Figure,
  type Headline,
  type Match,
  type PartArticle,
  type WholeStory,
} from '../../libs/events/index.ts';
import type { Searchable } from '../../libs/news/queries/index.ts';

/** A story without its articles and claims. */
export type Head = Omit<WholeStory, 'articles' | 'claims'>;

/** What the rules need to know of an article. Its date is in milliseconds. */
export interface Report
  extends Headline,
    Pick<PartArticle, 'id' | 'title' | 'lang' | 'publisher' | 'source' | 'country' | 'tags'> {
  published: number;
  backfill: boolean;
  /** When it became part of the story, by the wall clock. Absent from those of version 1. */
  came?: number;
  /** It moved here from another story, and not with a merge or a split. */
  isStray?: boolean;
  /** How it matched the story, unless it opened it, split off with it, or an analyst decided. */
  join?: Pick<Match, 'probability' | 'nearest'> | undefined;
}

/** What is kept of a story's latest revision: all that a query asks of a head, and what follow-ups compare. */
export interface LastHead
  extends Pick<Head, 'title' | 'summary' | 'languages' | 'about' | 'tags' | 'countries' | 'mergedFrom'> {
  figures: string[];
}

export function figureValues({ unit = '', values }: Figure): string[] {
  return values.map(({ value }) => `${value} ${unit}`);
}

export function lastHeadOf(head: Head): LastHead {
  const { title, summary, languages, about, tags, countries, mergedFrom, figures } = head;
  return {
    title,
    summary,
    languages,
    about,
    tags,
    countries,
    mergedFrom,
    figures: figures.flatMap(figureValues),
  };
}

/** An open story as the rules see it. */
export interface WatchedStory {
  head: Head;
  /** The language in which it was first seen, if any could be told. */
  firstLanguage: string | undefined;
  /** The ids of its fresh reports. */
  fresh(): readonly string[];
  /** Oldest first. They are read from the state when first asked for. */
  reports(): readonly Report[];
  searchable(): Searchable;
}

export function isDemo({ tags }: Report): boolean {
  return tags?.includes(DEMO_TAG) ?? false;
}

export function isFresh(report: Report): boolean {
  return !report.backfill && !isDemo(report);
}

export function idsOf(reports: readonly Report[]): string[] {
  return reports.map(({ id }) => id);
}

export function reportOf(article: PartArticle, meaning: Headline['meaning']): Report {
  const { id, title, lang, publisher, source, country, tags, backfill, reason } = article;
  // A group that splits off has matched no story.
  const isStray = reason.how === 'moved' || (reason.how === 'regrouped' && reason.match !== undefined);
  const { match } = reason;
  const join = match && { probability: match.probability, nearest: match.nearest };
  const published = Date.parse(article.published);
  return {
    id,
    title,
    lang,
    publisher,
    source,
    country,
    tags,
    published,
    backfill,
    meaning,
    join,
    ...(isStray && { isStray }),
  };
}

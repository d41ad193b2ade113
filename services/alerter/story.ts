import { DEMO_TAG, type Headline, type PartArticle, type WholeStory } from '../../libs/events/index.ts';

/** A story without its articles and claims. */
export type Head = Omit<WholeStory, 'articles' | 'claims'>;

/** What the rules need to know of an article. Its date is in milliseconds. */
export interface Report
  extends Headline,
    Pick<PartArticle, 'id' | 'title' | 'lang' | 'publisher' | 'country' | 'tags'> {
  published: number;
  backfill: boolean;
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
  const { id, title, lang, publisher, country, tags, published, backfill } = article;
  return { id, title, lang, publisher, country, tags, published: Date.parse(published), backfill, meaning };
}

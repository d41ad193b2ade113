import type { PartArticle, WholeStory } from '../../events/index.ts';

/** As many as make an alert. A story that had them before the span is taken as known. */
const KNOWN_FROM = 3;
/** A further language counts as this share of a publisher, as on the front page. */
const LANGUAGE_WEIGHT = 0.5;
/** A story that the reader knows gives way to a new one of its size. */
const TOLD_WEIGHT = 0.75;

/** Many outlets report each match and fashion, which says little of their weight for a desk. */
const LIGHT_TOPICS = { of: ['sport', 'lifestyle'], weight: 0.6 };

/** What only one language reports, and none of the readers', is mostly local news. */
const LOCAL_WEIGHT = 0.6;

export interface Span {
  /** In milliseconds, by articles' dates. */
  since: number;
  until: number;
  /**
   * What earlier briefings told, if that is known: each story, with the date of the latest article that they had.
   * Later ones then count from `untoldSince`, as a feed may bring a report hours after its date.
   */
  earlier?: { told: ReadonlyMap<string, number>; untoldSince: number } | undefined;
}

/** A story as it stood at the end of a span. */
export interface Standing {
  story: WholeStory;
  isTold: boolean;
  /** The earliest first. */
  articles: PartArticle[];
  before: PartArticle[];
  fresh: PartArticle[];
  /** The publishers that reported it in the span. */
  voices: number;
  weight: number;
}

export function distinct(articles: readonly PartArticle[], key: 'publisher' | 'lang'): Set<string> {
  return new Set(articles.map((article) => article[key]));
}

/** Undefined if it has no report in the span. */
export function standingOf(
  story: WholeStory,
  { since, until, earlier }: Span,
  readers: readonly string[],
): Standing | undefined {
  const articles = story.articles.filter(({ published }) => Date.parse(published) <= until);
  const earlierThan = (time: number) => articles.filter(({ published }) => Date.parse(published) < time);
  const toldUntil = [story.id, ...story.mergedFrom].flatMap((id) => earlier?.told.get(id) ?? []);
  const before = earlierThan(
    earlier ? Math.max(earlier.untoldSince, ...toldUntil.map((time) => time + 1)) : since,
  );
  const isTold = earlier ? toldUntil.length > 0 : distinct(before, 'publisher').size >= KNOWN_FROM;
  const fresh = articles.slice(before.length);
  if (fresh.length === 0) return undefined;
  const voices = distinct(fresh, 'publisher').size;
  const reach = voices + LANGUAGE_WEIGHT * (distinct(fresh, 'lang').size - 1);
  const isLight = LIGHT_TOPICS.of.includes(story.about?.topic ?? '');
  const isLocal =
    distinct(articles, 'lang').size === 1 && !articles.some(({ lang }) => readers.includes(lang));
  const weight =
    reach * (isLocal ? LOCAL_WEIGHT : 1) * (isTold ? TOLD_WEIGHT : 1) * (isLight ? LIGHT_TOPICS.weight : 1);
  return { story, isTold, articles, before, fresh, voices, weight };
}

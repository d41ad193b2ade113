import type { PartArticle } from '../../events/index.ts';
import { countryCode } from '../../platform/countries/index.ts';
import type { StoryDraft } from './draft.ts';

/** A producer may give each article tags of its own, and an event must keep room for the story. */
const MOST_TAGS = 64;
const LONGEST_TAG = 100;

type Labels = NonNullable<StoryDraft['head']['labels']>;
type Labelled = Pick<PartArticle, 'tags' | 'country'>;

/** The first in the order of code units are kept, so that the order of arrival does not matter. */
function including(labels: Labels, { tags = [], country }: Labelled): Labels {
  const fitting = tags.filter((tag) => tag.length <= LONGEST_TAG);
  const all = [...new Set([...labels.tags, ...fitting])].sort();
  const code = country && countryCode(country);
  return {
    tags: all.slice(0, MOST_TAGS),
    countries: code ? [...new Set([...labels.countries, code])].sort() : labels.countries,
    isCut: labels.isCut || all.length > MOST_TAGS || fitting.length < tags.length,
  };
}

/** Notes that an article has come, changed or left. Only the rare loss of a label has all articles read again. */
export function relabel({ head }: StoryDraft, before: Labelled | undefined, now: Labelled = {}): void {
  const loses =
    (before?.country !== undefined && before.country !== now.country) ||
    before?.tags?.some((tag) => !now.tags?.includes(tag));
  head.labels = loses ? undefined : head.labels && including(head.labels, now);
}

/** The tags and countries of the articles' feeds. */
export function feedLabelsOf(articles: readonly Labelled[]): Labels {
  return articles.reduce(including, { tags: [], countries: [], isCut: false });
}

export function labelsOf({ head, members }: StoryDraft): Labels {
  head.labels ??= feedLabelsOf(Array.from(members.entries(), ([, { part }]) => part));
  return head.labels;
}

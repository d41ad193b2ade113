import type { PartArticle, Quote } from '../../../libs/events/index.ts';
import { forReader, viewOf } from '../../../libs/news/view/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import { type Audience, linkTo, titleFor } from '../documents/index.ts';
import type { ReadModel } from '../model/index.ts';
import type { ListedStory } from '../shapes.ts';

const LONGEST = { title: 160, quote: 280, name: 60 };
const SUMMARY_QUOTES = 2;
const ONLY_QUOTES = 2;
/** Of its languages, countries and tags, each. */
const MOST_VALUES = 30;

/** A story as the wall shows it. */
export interface Row {
  revision: number;
  labels: Record<
    'story' | 'title' | 'summary' | 'link' | 'topic' | 'languages' | 'countries' | 'tags',
    string
  >;
  opened: number;
  /** When each of its publishers first reported it. */
  joined: number[];
  only: Record<'lang' | 'quote', string>[];
}

function shortened(text: string, most = LONGEST.title): string {
  const characters = [...text];
  return forDisplay(characters.length > most ? `${characters.slice(0, most - 1).join('')}…` : text);
}

/** A value is matched within a list, by a pattern within a query's quotes. */
function asChoice(value: string): string {
  return shortened(value.toLowerCase().replace(/[,"'\\]/g, ' '), LONGEST.name);
}

const listOf = (values: readonly string[]) => values.slice(0, MOST_VALUES).join(',');

function cited({ text, source, translations }: Quote, { reader }: Audience): string {
  const translation = translations?.[reader];
  const credits = [source && shortened(source, LONGEST.name), translation && 'machine translation'].filter(
    Boolean,
  );
  return `“${shortened(translation ?? text, LONGEST.quote)}”${credits.length > 0 ? ` (${credits.join(', ')})` : ''}`;
}

function joinedAt(articles: readonly PartArticle[]): number[] {
  const firsts = new Map<string, number>();
  for (const { publisher, published } of articles)
    firsts.set(publisher, Math.min(Date.parse(published), firsts.get(publisher) ?? Number.POSITIVE_INFINITY));
  return [...firsts.values()];
}

/** The best claim of each of the first languages that have one alone. */
function onlyIn(id: string, { stories: { parts } }: ReadModel, audience: Audience): Row['only'] {
  const head = parts.head(id);
  if (!head) return [];
  const claims = Object.values(head.comparison.only).flatMap(
    ([best]) => (best && parts.claim(id, best)) || [],
  );
  return viewOf({ ...head, articles: [], claims }, audience.reader)
    .columns.flatMap(({ side, claims: [best] }) =>
      side && best ? { lang: side, quote: cited(best.lead, audience) } : [],
    )
    .slice(0, ONLY_QUOTES);
}

export function rowOf(story: ListedStory, model: ReadModel, audience: Audience): Row {
  const { id, revision, about, languages, tags = [] } = story;
  const title = forReader(story.title, audience.reader);
  const summary = (forReader(story.summary, audience.reader) ?? []).filter(
    ({ text }) => text !== title?.text,
  );
  return {
    revision,
    labels: {
      story: id,
      title: shortened(titleFor(story, audience)),
      summary: summary
        .slice(0, SUMMARY_QUOTES)
        .map((quote) => cited(quote, audience))
        .join(' '),
      link: linkTo(story, audience),
      topic: about?.topic ?? '',
      languages: listOf(languages.toSorted()),
      countries: listOf(about?.countries ?? []),
      tags: listOf(tags.map(asChoice)),
    },
    opened: Date.parse(story.openedAt),
    joined: joinedAt(model.stories.parts.of(id, 'article').map(({ article }) => article)),
    only: onlyIn(id, model, audience),
  };
}

import type { Figure, Quote } from '../../../libs/events/index.ts';
import { type ClaimView, DEGRADED, forReader, languageName, viewOf } from '../../../libs/news/view/index.ts';
import { counted, forDisplay } from '../../../libs/platform/display/index.ts';
import type { FullStory, Relative } from '../shapes.ts';

export interface Audience {
  reader: string;
  publicUrl: string;
}

/** A quote with what it stands as evidence of, or a note alone. */
export interface Entry {
  quote?: Quote;
  note?: string;
  /** The id of its claim. */
  claim?: string;
  /** The claim's further evidence. */
  others?: Quote[];
}

/** Where there is room for one text alone, a translation takes the place of the original and says so. */
export function titleFor({ title }: Pick<FullStory, 'title'>, { reader }: Audience): string {
  const quote = forReader(title, reader);
  const translation = quote?.translations?.[reader];
  return translation === undefined ? (quote?.text ?? '') : `${forDisplay(translation)} (machine translation)`;
}

export function linkTo({ id }: { id: string }, { publicUrl }: Audience): string {
  return `${publicUrl}/stories/${encodeURIComponent(id)}`;
}

function claimEntry({ id, lead, others, notes, unchecked }: ClaimView): Entry {
  const doubt = unchecked.length > 0 ? [`cannot tell for ${unchecked.map(languageName).join(', ')}`] : [];
  return { quote: lead, note: [...notes, ...doubt].join('; '), claim: id, others };
}

function valueEntries({ articles, reports }: Figure['values'][number]): Entry[] {
  const unquoted = articles > reports.length ? `; given by ${counted(articles, 'article')} in all` : '';
  return reports.map((quote) => ({ quote, note: quote.figure + unquoted }));
}

const PARTINGS = {
  split: { from: 'Split from', into: 'Split off as' },
  'take-out': { from: 'Taken out of', into: 'An article was taken out as' },
  undo: { from: 'Its merge was undone, with', into: 'A merge was undone, and that part is' },
};

function splitEntries({ splits: { from, into } }: FullStory, audience: Audience): Entry[] {
  const entry = (side: 'from' | 'into', other: Relative) => ({
    note: `${PARTINGS[other.cause ?? 'split'][side]} story ${other.id}: ${titleFor(other, audience)}`,
  });
  return [...(from ? [entry('from', from)] : []), ...into.map((part) => entry('into', part))];
}

/** The whole view of the story as headings over lists, which is all that Markdown and CSV can hold. */
export function outline(story: FullStory, audience: Audience): [heading: string, entries: Entry[]][] {
  const { summary, columns, figures, checked } = viewOf(story, audience.reader);
  const read = checked.map(({ name, facts, feedsDown }) => ({
    note: `${name}: ${facts}${feedsDown.length > 0 ? `; feeds that were down: ${feedsDown.join(', ')}` : ''}`,
  }));
  const articles = story.articles.map(({ id, title, lang, source, url, translations }) => ({
    quote: { text: title, lang, articleId: id, source, url, translations },
  }));
  const section = (heading: string, entries: Entry[]): [string, Entry[]] => [heading, entries];
  return [
    section(
      'Summary',
      summary.map((quote) => ({ quote })),
    ),
    ...columns.map(({ heading, claims }) => section(heading, claims.map(claimEntry))),
    ...figures.map(({ kind, values }) => section(`Figure ${kind}`, values.flatMap(valueEntries))),
    section('What was checked', [...read, ...(story.degraded ? [{ note: DEGRADED }] : [])]),
    section('Splits', splitEntries(story, audience)),
    section('Articles', articles),
  ].filter(([, entries]) => entries.length > 0);
}

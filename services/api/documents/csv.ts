import { webAddress } from '../../../libs/news/view/index.ts';
import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { FullStory } from '../shapes.ts';
import { type Audience, linkTo, outline, titleFor } from './outline.ts';

const COLUMNS = 'story,title,publishers,link,section,note,quote,translation,lang,source,url,published,claim';

/** The byte order mark is how Excel knows UTF-8. */
export const CSV_HEADER = `\ufeff${COLUMNS}\r\n`;

/** What a spreadsheet would take for a formula, in ASCII or in full width. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function cell(value: string | number = ''): string {
  const text = forDisplay(String(value));
  return `"${FORMULA.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

const line = (row: (string | number | undefined)[]) => `${row.map((value) => cell(value)).join(',')}\r\n`;

/** A row for each quote, and for each note that stands alone. The quotes of one claim have the same `claim`. */
export function csvRows(story: FullStory, audience: Audience): string {
  const dates = new Map(story.articles.map(({ id, published }) => [id, published]));
  const ofStory = [story.id, titleFor(story, audience), story.publishers, linkTo(story, audience)];
  const rows = outline(story, audience).flatMap(([heading, entries]) =>
    entries.flatMap(({ quote, note, claim, others = [] }) =>
      [quote, ...others].map((each) => {
        const { text, translations, lang, source, url, articleId = '' } = each ?? {};
        const ofQuote = [
          text,
          translations?.[audience.reader],
          lang,
          source,
          webAddress(url),
          dates.get(articleId),
        ];
        return [...ofStory, heading, note, ...ofQuote, claim];
      }),
    ),
  );
  return rows.map(line).join('');
}

/** Rows of no story, with a note each. */
export function csvPreface(notes: readonly string[]): string {
  const rowOf = (note: string): Record<string, string> => ({ section: 'About this file', note });
  return notes.map((note) => line(COLUMNS.split(',').map((column) => rowOf(note)[column]))).join('');
}

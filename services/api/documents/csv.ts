import { forDisplay } from '../../../libs/platform/display/index.ts';
import type { FullStory } from '../shapes.ts';
import { type Audience, linkTo, outline, titleFor, webAddress } from './outline.ts';

const COLUMNS = 'story,title,publishers,link,section,note,quote,translation,lang,source,url,published';

/** The byte order mark is how Excel knows UTF-8. */
export const CSV_HEADER = `\ufeff${COLUMNS}\r\n`;

/** What a spreadsheet would take for a formula, in ASCII or in full width. */
const FORMULA = /^\s*[=+\-@＝＋－＠]/;

function cell(value: string | number = ''): string {
  const text = forDisplay(String(value));
  return `"${FORMULA.test(text) ? "'" : ''}${text.replaceAll('"', '""')}"`;
}

/** A row for each quote. */
export function csvRows(story: FullStory, audience: Audience): string {
  const dates = new Map(story.articles.map(({ id, published }) => [id, published]));
  const ofStory = [story.id, titleFor(story, audience), story.publishers, linkTo(story, audience)];
  const rows = outline(story, audience).flatMap(({ heading, citations }) =>
    citations.map(({ quote: { text, translations, lang, source, url, articleId }, note }) => [
      ...ofStory,
      ...[
        heading,
        note,
        text,
        translations?.[audience.reader],
        lang,
        source,
        webAddress(url),
        dates.get(articleId),
      ],
    ]),
  );
  return rows.map((row) => `${row.map((value) => cell(value)).join(',')}\r\n`).join('');
}

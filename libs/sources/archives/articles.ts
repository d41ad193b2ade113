import { describeIssues, refusalOf, toTime } from '../../events/index.ts';
import { type DateOptions, type DateOrder, parseDate } from '../../language/dates/index.ts';
import { FieldPicker } from './fields.ts';
import type { ArchiveOptions, ArticleRow, BadRow, RawRow } from './row.ts';
import { withoutMarks } from './services.ts';
import { WordIds } from './word-ids.ts';

/** How far to read ahead for a date that shows the file's order of day and month. */
const MOST_HELD_ROWS = 20_000;
const MOST_HELD_CHARACTERS = 50_000_000;

/** How Go, .NET and databases write "no date". Years of the Persian, Thai and Hebrew calendars are not among these. */
const NO_DATE = /^\s*(000[01]|1753|2[6-9]\d\d|[346-9]\d{3}|5[0-69]\d\d)-\d\d-\d\d/;

/** A row whose date is still as written. */
type Draft = BadRow | (ArticleRow & { date: string });

/** Makes articles of rows, in their order. One date such as 29/10/2024 shows how to read the file's others. */
export async function* toArticles(
  rows: AsyncIterable<RawRow>,
  file: string,
  options: ArchiveOptions,
): AsyncGenerator<ArticleRow | BadRow> {
  const picker = new FieldPicker();
  const wordIds = new WordIds();
  const proven = new Set<DateOrder>();
  const reader = () => ({
    order: options.dateOrder ?? (proven.size === 1 ? [...proven][0] : undefined),
    timeZone: options.timeZone,
  });
  const held: Draft[] = [];
  let heldCharacters = 0;
  try {
    for await (const row of rows) {
      const draft = draftOf(row, file, picker, wordIds, options);
      if (!draft) continue;
      const reading = readDate(draft, reader());
      if (reading?.time !== undefined && reading.order) proven.add(reading.order);
      const isOpen = held.length > 0 || (reading?.time === undefined && reading?.ambiguous);
      if (!isOpen) {
        yield dated(draft, reading);
        continue;
      }
      held.push(draft);
      heldCharacters += 'article' in draft ? (draft.article.text?.length ?? 0) : 0;
      if (proven.size === 0 && held.length < MOST_HELD_ROWS && heldCharacters < MOST_HELD_CHARACTERS)
        continue;
      heldCharacters = 0;
      for (const waiting of held.splice(0)) yield dated(waiting, readDate(waiting, reader()));
    }
  } finally {
    // Also when the file breaks off: the rows before the break are good.
    for (const waiting of held) yield dated(waiting, readDate(waiting, reader()));
  }
}

function draftOf(
  row: RawRow,
  file: string,
  picker: FieldPicker,
  wordIds: WordIds,
  { limits }: ArchiveOptions,
): Draft | undefined {
  if ('problem' in row) return { file, ...row };
  const { line, fields, inTable = false } = row;
  const picked = picker.pick(fields, inTable);
  if (!picked) return undefined;
  const { parsed, words, date = '' } = picked;
  if (!parsed.success) return { file, line, problem: describeIssues(parsed.error) };
  if (typeof date !== 'string' && typeof date !== 'number') {
    return { file, line, problem: 'published: expected a date, as text or a number' };
  }
  const problem = refusalOf(parsed.data, limits);
  if (problem) return { file, line, problem };
  const article = wordIds.settle(withoutMarks(parsed.data, fields), words);
  return { file, line, article, fields, date: String(date) };
}

function readDate(draft: Draft, reader: DateOptions) {
  if (!('date' in draft) || !draft.date || NO_DATE.test(draft.date)) return undefined;
  const { country, lang, url } = draft.article;
  return parseDate(draft.date, { ...reader, country, lang, url });
}

function dated(draft: Draft, reading: ReturnType<typeof readDate>): ArticleRow | BadRow {
  if ('problem' in draft) return draft;
  const { file, line, article, fields } = draft;
  if (!reading) return { file, line, article, fields };
  if (reading.time !== undefined) {
    return { file, line, article: { ...article, published: toTime(reading.time) }, fields };
  }
  const fix = reading.ambiguous
    ? 'say which with --date-order day-first or --date-order month-first'
    : 'write it as 2024-10-29T14:05:00Z, or leave it empty';
  return { file, line, problem: `${reading.problem}: ${fix}` };
}

import { basename } from 'node:path';
import { Failure } from '../../platform/errors/index.ts';
import { formatBytes } from '../../platform/settings/index.ts';
import { FeedError, parseFeed, readPage } from '../feeds/index.ts';
import { readSheets, sheetRows, sheetTooLarge } from '../tables/index.ts';
import { KNOWN_COLUMNS, NEEDED_COLUMNS } from './fields.ts';
import type { ArchiveOptions, RawRow } from './row.ts';
import { collect } from './source.ts';

/** A first line that is longer is a paragraph, not a headline. */
const LONGEST_TITLE = 200;

/** Lines that were wrapped to fit a screen are about this long. */
const WRAPPED = { least: 50, most: 100 };

/** The items of a saved feed, or the one article of a saved page. */
export async function* feedRows(
  bytes: AsyncIterable<Buffer>,
  file: string,
  options: ArchiveOptions,
): AsyncGenerator<RawRow> {
  const { limits, encoding, timeZone } = options;
  const chunks = await collect(bytes, limits.feedSize);
  if (!chunks) throw new Failure(`the feed is larger than ${formatBytes(limits.feedSize)} (limits.feedSize)`);
  const document = Buffer.concat(chunks);
  const origin = { limits, encoding, timeZone };
  try {
    const { items, truncated } = await parseFeed(document, origin);
    for (const [index, { article, unreadDate, skipped, repeats }] of items.entries()) {
      // A date that the feed does not settle is read, or refused, as that of any row.
      if (!skipped) yield { fields: { ...article, published: article.published ?? unreadDate ?? null } };
      else if (!repeats) yield { problem: `item ${index + 1}: ${skipped}` };
    }
    if (truncated && !items.at(-1)?.skipped) yield { problem: 'the feed breaks off before its end' };
  } catch (error) {
    // An error page that was saved in place of a feed must not become an article.
    const isMeant = options.plainText || /\.html?(\.gz)?$/i.test(file);
    if (!(error instanceof FeedError && error.kind === 'page' && isMeant)) throw error;
    yield { fields: await readPage(document, origin) };
  }
}

export async function* spreadsheetRows(
  bytes: AsyncIterable<Buffer>,
  { limits }: ArchiveOptions,
): AsyncGenerator<RawRow> {
  const chunks = await collect(bytes, limits.sheetSize);
  if (!chunks) throw sheetTooLarge(limits);
  const rows = sheetRows(await readSheets(Buffer.concat(chunks), limits), NEEDED_COLUMNS, KNOWN_COLUMNS);
  if (!rows) throw new Failure('no sheet has a header with a "title" or "text" column');
  for (const row of rows) yield { ...row, inTable: true };
}

/** A text file as one article, whose outlet is the file's name and whose title is a first line that looks like one. */
export async function* textRows(
  chunks: AsyncIterable<string>,
  file: string,
  { limits: { articleLength } }: ArchiveOptions,
): AsyncGenerator<RawRow> {
  const parts = await collect(chunks, articleLength);
  if (!parts) throw new Failure(`the text is longer than ${articleLength} characters (limits.articleLength)`);
  const [first = '', ...rest] = unwrap(
    parts
      .join('')
      .trim()
      .split(/\r\n|\n|\r/),
  );
  const hasTitle = rest.length > 0 && first.length <= LONGEST_TITLE && !/[.。।,;:]$/.test(first);
  const fields = {
    title: hasTitle ? first.replace(/^#+ /, '') : undefined,
    text: (hasTitle ? rest : [first, ...rest]).join('\n').trim(),
    source: file === '-' ? undefined : basename(file),
  };
  yield { line: 1, fields };
}

/** A line break ends a sentence, so the breaks that only wrap a paragraph must go. */
function unwrap(written: string[]): string[] {
  const lines = written.map((line) => line.trim());
  const isCut = (line = '') => line.length >= WRAPPED.least && line.length <= WRAPPED.most;
  const isWrapped =
    lines.every((line) => line.length <= WRAPPED.most || !line.includes(' ')) &&
    lines.some((line, at) => isCut(lines[at - 1]) && /^\p{Ll}/u.test(line));
  if (!isWrapped) return lines;
  const joined = lines.map((line, at) => (isCut(line) && lines[at + 1] ? `${line} ` : `${line}\n`));
  return joined.join('').trimEnd().split('\n');
}

import { decodeBuffer } from 'encoding-sniffer';
import { codeOf, Failure, fileProblemOf } from '../../platform/errors/index.ts';
import { isZip, splitLines, tableRows } from '../tables/index.ts';
import { toArticles } from './articles.ts';
import { feedRows, spreadsheetRows, textRows } from './documents.ts';
import { type Format, formatOf, showsFormat } from './format.ts';
import { jsonDocument, jsonLines } from './json.ts';
import type { ArchiveOptions, ArticleRow, BadRow, RawRow } from './row.ts';
import { decodeStream, MARK_BYTES, openBytes, peek, Utf8Check } from './source.ts';

/**
 * Streams the articles of an archive, and its bad rows, in their order. `-` is standard input.
 * A file that cannot be read, or holds no rows, is a `Failure` that names it.
 */
export async function* readArticles(
  path: string,
  options: ArchiveOptions,
): AsyncGenerator<ArticleRow | BadRow> {
  const file = path === '-' ? 'standard input' : path;
  const finished = new AbortController();
  const signal = AbortSignal.any([finished.signal, options.signal ?? []].flat());
  let rows = 0;
  try {
    for await (const row of toArticles(rawRows(path, { ...options, signal }), file, options)) {
      rows++;
      yield row;
    }
    if (rows === 0) throw new Failure('it holds no articles');
  } catch (error) {
    options.signal?.throwIfAborted();
    const code = codeOf(error);
    if (!(error instanceof Failure) && !/^(E[A-Z]+|Z_\w+)$/.test(code ?? '')) throw error;
    throw new Failure(`${file}: ${fileProblemOf(error)}`, { cause: error });
  } finally {
    finished.abort();
  }
}

async function* rawRows(
  path: string,
  options: ArchiveOptions & { signal: AbortSignal },
): AsyncGenerator<RawRow> {
  const { encoding = 'utf-8', plainText, signal } = options;
  const [start, bytes] = await peek(await openBytes(path, signal), (chunks) =>
    showsFormat(Buffer.concat(chunks)),
  );
  if (isZip(Buffer.concat(start))) return yield* spreadsheetRows(bytes, options);
  const startText = decodeBuffer(Buffer.concat(start), { maxBytes: MARK_BYTES, defaultEncoding: encoding });
  const format = formatOf(startText, path, plainText);
  if (format.kind === 'feed') return yield* feedRows(bytes, path, options);

  const utf8 = new Utf8Check();
  const problem = `the text is not in ${encoding}: name its encoding, as in --encoding windows-1252`;
  for await (const row of textFormatRows(decodeStream(utf8.watch(bytes), encoding), format, path, options)) {
    const isGarbled = utf8.failed && 'fields' in row && Object.values(row.fields).some(hasReplacement);
    yield isGarbled ? { line: row.line, problem } : { ...row, inTable: format.kind === 'table' };
  }
}

function hasReplacement(value: unknown): boolean {
  return typeof value === 'string' && value.includes('\ufffd');
}

function textFormatRows(text: AsyncIterable<string>, format: Format, path: string, options: ArchiveOptions) {
  const { lineSize } = options.limits;
  if (format.kind === 'table') return tableRows(splitLines(text, lineSize), format.header, lineSize);
  if (format.kind === 'json') return jsonDocument(text, format.wrapped, lineSize);
  return format.kind === 'text' ? textRows(text, path, options) : jsonLines(text, lineSize);
}

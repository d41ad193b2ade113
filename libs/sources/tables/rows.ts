import { Parser } from 'csv-parse';
import { CsvError, parse } from 'csv-parse/sync';
import { formatBytes } from '../../platform/settings/index.ts';
import type { Line } from './lines.ts';

export interface Header {
  line: number;
  delimiter: string;
  columns: string[];
}

export type TableRow = { line: number; fields: Record<string, string> } | { line: number; problem: string };

type WholeLine = Line & { text: string };

const UNCLOSED = 'a quotation mark opens a cell, and none closes it';

const LENIENT = { record_delimiter: '\n', relax_quotes: true, relax_column_count: true, ltrim: true };

/** csv-parse looks a few bytes ahead, so a row would wait for the next line. No line holds this filler itself. */
const FILLER = '\r\r\r';

/** The rows below a header, by column name. A bad row costs only itself. */
export async function* tableRows(
  lines: AsyncIterable<Line>,
  header: Header,
  mostBytes: number,
): AsyncGenerator<TableRow> {
  const { delimiter } = header;
  const tooLong = `the row is longer than ${formatBytes(mostBytes)} (limits.lineSize)`;
  let parser = new Parser({ ...LENIENT, delimiter });
  /** The lines of the row that the parser is in. */
  const held: WholeLine[] = [];
  let bytes = 0;

  /** Gives up the unfinished row. The lines that it swallowed are rows of their own. */
  function* abandon(problem: string): Generator<TableRow> {
    const [first, ...swallowed] = held.splice(0);
    if (!first) return;
    parser = new Parser({ ...LENIENT, delimiter });
    yield { line: first.line, problem };
    for (const one of swallowed) yield* byColumn(one, cellsOf(one.text, delimiter), header);
  }

  for await (const { line, text } of lines) {
    if (line <= header.line) continue;
    if (text === undefined) {
      yield* abandon(tooLong);
      yield { line, problem: tooLong };
      continue;
    }
    if (held.length > 0 && !mayContinueCell(text, delimiter)) yield* abandon(UNCLOSED);
    bytes = (held.length > 0 ? bytes + 1 : 0) + Buffer.byteLength(text);
    held.push({ line, text });
    if (bytes > mostBytes) {
      yield* abandon(`${tooLong}, or ${UNCLOSED}`);
      continue;
    }
    parser.write(`${text}\n${FILLER}`);
    const cells = (parser.read() as string[] | null)?.map((cell) => cell.replaceAll(FILLER, '').trim());
    if (cells) yield* byColumn(held.splice(0)[0] ?? { line, text }, cells, header);
  }
  yield* abandon(UNCLOSED);
}

/** A quotation mark that cannot end a cell from an earlier line shows that the cell was never meant to go on. */
function mayContinueCell(line: string, delimiter: string): boolean {
  const afterMark = /"(.)/s.exec(line.replaceAll('""', ''))?.[1];
  return afterMark === undefined || afterMark === delimiter || afterMark === ' ';
}

/** The cells of a line by itself, trimmed; undefined if a quotation mark is left open. */
export function cellsOf(line: string, delimiter: string): string[] | undefined {
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  try {
    return parse(line, { ...LENIENT, delimiter })[0]?.map((cell) => cell.trim());
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/** What a total counts. "Total: 12 dead" is a headline. */
const COUNTED = String.raw`(?:(?:art[ií][ck]|row|item|record|result|stor[yi]|entr|headline|line|zeile|eintr|ligne|fila|regist|стат|запис|строк|件|条|篇|건)\p{L}{0,6})`;
/** What a spreadsheet or a database's shell writes below its rows. */
const TOTAL = new RegExp(
  String.raw`^(?:(?:grand |sub-?)?totale?s?(?: général| general| geral| count| ${COUNTED})?|totaal|totaux|sum|summe|gesamt(?:summe|ergebnis)?|count|razem|celkem|toplam|итого|всего|المجموع|合計|合计|总计|總計|합계|\(?\d+ rows?(?: affected| selected)?\)?)(?: ?[:=(] ?\d[\d,. ]*${COUNTED}?\)?| ?:)?$`,
  'iu',
);
const AMOUNT = /^(?:[-\d.,' ]{1,20}(?:%|\p{L}{1,10})?|=.*)$/u;

function isTotal(cells: string[]): boolean {
  const words = cells.filter((cell) => cell !== '' && (TOTAL.test(cell) || !AMOUNT.test(cell)));
  return (
    words.length === 1 && TOTAL.test(words[0] ?? '') && !cells.some((cell) => /^\d+[-.]\d+[-.]\d/.test(cell))
  );
}

/** A row's cells by their columns. Nothing for a row that holds no record. */
export function byColumn(
  { line, text }: WholeLine,
  cells: string[] | undefined,
  { columns, delimiter }: Header,
): TableRow[] {
  if (!cells) return [{ line, problem: UNCLOSED }];

  const filled = cells.findLastIndex(Boolean) + 1;
  const named = columns.findLastIndex(Boolean) + 1;
  const isComment = text === '```' || (filled === 1 && named > 1 && text.startsWith('# '));
  // Files that were joined end to end repeat their header.
  if (filled === 0 || isComment || isTotal(cells) || columns.every((name, at) => name === cells[at]))
    return [];
  if (filled > columns.length || (cells.length === 1 && named > 2)) {
    const advice =
      filled > 1 ? `; put a cell that holds ${JSON.stringify(delimiter)} in quotation marks` : '';
    const count = filled > 1 ? `${filled} cells` : 'one cell';
    return [{ line, problem: `the row has ${count}, and the header has ${columns.length}${advice}` }];
  }
  // Of two columns with one name, the first counts.
  const pairs = columns.map((name, at) => [name, cells[at] ?? '']).filter(([name]) => name);
  return [{ line, fields: Object.fromEntries(pairs.reverse()) }];
}

import { formatBytes } from '../../platform/settings/index.ts';
import { cellsOf, rowState } from './cells.ts';
import type { Header } from './header.ts';
import type { Line } from './lines.ts';

export type TableRow = { line: number; fields: Record<string, string> } | { line: number; problem: string };

type RowText = { line: number; text: string } | { line: number; problem: string };

const UNCLOSED = 'a quotation mark opens a cell, and none closes it';

/** The rows below a header, by column name. A bad row costs only itself. */
export async function* tableRows(
  lines: AsyncIterable<Line>,
  header: Header,
  mostBytes: number,
): AsyncGenerator<TableRow> {
  const joiner = new RowJoiner(header.delimiter, mostBytes);
  for await (const line of lines) {
    if (line.line <= header.line) continue;
    for (const row of joiner.take(line)) yield* byColumn(row, header);
  }
  for (const row of joiner.abandon(UNCLOSED)) yield* byColumn(row, header);
}

function byColumn(row: RowText, { columns, delimiter }: Header): TableRow[] {
  if ('problem' in row) return [row];
  const { line, text } = row;
  const cells = cellsOf(text, delimiter);
  if (!cells) return [{ line, problem: UNCLOSED }];

  const filled = cells.findLastIndex(Boolean) + 1;
  const named = columns.findLastIndex(Boolean) + 1;
  const isComment = text === '```' || (filled === 1 && named > 1 && text.startsWith('# '));
  // Files that were joined end to end repeat their header.
  if (filled === 0 || isComment || columns.every((name, at) => name === cells[at])) return [];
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

/** Joins the lines of a row whose quoted cells hold line breaks. */
class RowJoiner {
  readonly #delimiter: string;
  readonly #mostBytes: number;
  readonly #tooLong: string;
  #held: { line: number; text: string }[] = [];
  #bytes = 0;

  constructor(delimiter: string, mostBytes: number) {
    this.#delimiter = delimiter;
    this.#mostBytes = mostBytes;
    this.#tooLong = `the row is longer than ${formatBytes(mostBytes)} (limits.lineSize)`;
  }

  take({ line, text }: Line): RowText[] {
    if (text === undefined) return [...this.abandon(this.#tooLong), { line, problem: this.#tooLong }];
    const state = rowState(text, this.#delimiter, this.#held.length > 0);
    if (state === 'broken') return [...this.abandon(UNCLOSED), ...this.take({ line, text })];

    this.#held.push({ line, text });
    this.#bytes += Buffer.byteLength(text) + 1;
    if (this.#bytes > this.#mostBytes + 1) return this.abandon(`${this.#tooLong}, or ${UNCLOSED}`);
    if (state === 'open') return [];
    const lines = this.#release();
    return [{ line: lines[0]?.line ?? line, text: lines.map((held) => held.text).join('\n') }];
  }

  /** Gives up the unfinished row. The lines that it swallowed are rows of their own. */
  abandon(problem: string): RowText[] {
    const [first, ...swallowed] = this.#release();
    return first ? [{ line: first.line, problem }, ...swallowed] : [];
  }

  #release() {
    this.#bytes = 0;
    return this.#held.splice(0);
  }
}

import { Failure, messageOf } from '../../platform/errors/index.ts';
import { formatBytes, type Limits } from '../../platform/settings/index.ts';
import { findHeader, MOST_LINES_ABOVE } from './header.ts';
import { byColumn, type TableRow } from './rows.ts';

/** The library gives an empty cell a place too, so one stray value in a far corner would fill the memory. */
const BYTES_A_CELL = 2;
const PLACE = /<(?:\w{1,9}:)?(?:c|row) [^<>]{0,200}?\br=["']([A-Z]{0,9})(\d{1,20})["']([^<>]{0,200})/g;

export function isZip(start: Uint8Array): boolean {
  return Buffer.from(start.subarray(0, 4)).toString('latin1') === 'PK\x03\x04';
}

export function sheetTooLarge({ sheetSize }: Limits): Failure {
  return new Failure(
    `the spreadsheet is larger than ${formatBytes(sheetSize)} (limits.sheetSize): save it as CSV`,
  );
}

/** The sheets of an .xlsx workbook, with each cell as text. */
export async function readSheets(bytes: Uint8Array, limits: Limits): Promise<string[][][]> {
  const { default: readWorkbook } = await import('read-excel-file/universal');
  try {
    await checkSize(bytes, limits);
    // As written, since an id may have more digits than a number holds.
    const sheets = await readWorkbook(new Blob([bytes]), { parseNumber: (digits) => digits });
    return sheets.map(({ data }) => data.map((row) => row.map(textOf)));
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`the spreadsheet is damaged: ${messageOf(error)}`);
  }
}

/** The rows below the header of each sheet that has one; undefined if none has. The columns are as for `findHeader`. */
export function sheetRows(sheets: string[][][], needed: string[], known: string[]): TableRow[] | undefined {
  const tables = sheets.flatMap((sheet) => {
    const top = sheet.slice(0, MOST_LINES_ABOVE + 1).map((cells) => cells.map(oneLine).join('\t'));
    const header = findHeader(top.join('\n'), needed, known);
    return header ? { header, rows: sheet.slice(header.line) } : [];
  });
  if (tables.length === 0) return undefined;
  return tables.flatMap(({ header, rows }) =>
    rows.flatMap((cells, at) =>
      byColumn({ line: header.line + at + 1, text: cells[0] ?? '' }, cells, header),
    ),
  );
}

const oneLine = (cell: string) => cell.replace(/[\s"]+/g, ' ');

function textOf(cell: unknown): string {
  if (!(cell instanceof Date)) return String(cell ?? '');
  // A cell's time has no zone, and is a fraction of a day that seldom falls on a whole second.
  const time = new Date(Math.round(cell.getTime() / 1000) * 1000).toJSON()?.slice(0, 19) ?? '';
  return time.replace(/^1899-12-3\dT|T00:00:00$/, '');
}

async function checkSize(bytes: Uint8Array, limits: Limits): Promise<void> {
  const { unzipSync } = await import('fflate');
  let size = 0;
  const parts = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) size += originalSize;
      if (size > limits.sheetSize) throw sheetTooLarge(limits);
      return name.endsWith('.xml');
    },
  });
  if (!parts['xl/workbook.xml'])
    throw new Failure('it is a zip file, and no .xlsx spreadsheet: unpack it, or save it as .xlsx or CSV');
  let cells = 0;
  for (const part of Object.values(parts)) {
    let [rows, columns] = [0, 1];
    for (const [, letters = '', row, rest = ''] of Buffer.from(part).toString('latin1').matchAll(PLACE)) {
      rows = Math.max(rows, Number(row));
      if (!rest.endsWith('/')) columns = Math.max(columns, columnOf(letters));
    }
    cells += rows * columns;
  }
  if (cells * BYTES_A_CELL > limits.sheetSize) throw sheetTooLarge(limits);
}

const columnOf = (letters: string) =>
  [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);

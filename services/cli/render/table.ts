import { dim } from './style.ts';

/** Cells in columns, under a faint header. A column of numbers is set flush right. */
export function table(rows: readonly (readonly string[])[]): string {
  const [header = [], ...body] = rows;
  const columns = header.map((_, at) => ({
    width: rows.reduce((widest, row) => Math.max(widest, row[at]?.length ?? 0), 0),
    isNumeric: body.every((row) => /^[-+]?[\d.,]*$/.test(row[at] ?? '')),
  }));
  const line = (row: readonly string[]) =>
    columns
      .map(({ width, isNumeric }, at) => (isNumeric ? row[at]?.padStart(width) : row[at]?.padEnd(width)))
      .join('  ')
      .trimEnd();
  return [dim(line(header)), ...body.map(line)].join('\n');
}

import { CsvError, parse } from 'csv-parse/sync';

/** The cells of one row, trimmed; undefined if a quotation mark is left open. */
export function cellsOf(row: string, delimiter: string): string[] | undefined {
  if (!row.includes('"')) return row.split(delimiter).map((cell) => cell.trim());
  try {
    const [cells = []] = parse(row, { delimiter, record_delimiter: '\r', relax_quotes: true, ltrim: true });
    return cells.map((cell) => cell.trim());
  } catch (error) {
    if (error instanceof CsvError) return undefined;
    throw error;
  }
}

/**
 * How a line leaves its row: complete, inside a quoted cell, or broken. It is broken when a cell from an earlier
 * line meets a quotation mark that cannot end it, which shows that the cell was never meant to go on.
 */
export function rowState(
  line: string,
  delimiter: string,
  continues: boolean,
): 'complete' | 'open' | 'broken' {
  let cell: 'fresh' | 'bare' | 'quoted' | 'continued' = continues ? 'continued' : 'fresh';
  for (let at = 0; at < line.length; at++) {
    const character = line[at];
    if (cell === 'quoted' || cell === 'continued') {
      if (character !== '"') continue;
      const next = line[at + 1] ?? delimiter;
      if (next === '"') at++;
      else if (cell === 'continued' && next !== delimiter && next !== ' ') return 'broken';
      else cell = 'bare';
    } else if (character === delimiter) cell = 'fresh';
    else if (cell === 'fresh' && character !== ' ') cell = character === '"' ? 'quoted' : 'bare';
  }
  return cell === 'quoted' || cell === 'continued' ? 'open' : 'complete';
}

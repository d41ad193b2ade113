import { cellsOf } from './cells.ts';
import { columnKey } from './columns.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** Titles and notes above a header take a few lines at most. */
const MOST_LINES_ABOVE = 30;

export interface Header {
  line: number;
  delimiter: string;
  columns: string[];
}

/**
 * Finds a table's header, and with it the separator: the line near the top that names the most known columns.
 *
 * @param needed A header has one of these columns.
 */
export function findHeader(start: string, needed: string[], known: string[]): Header | undefined {
  let best: Header | undefined;
  let mostKnown = 0;
  for (const [index, text] of start.split(/\r\n|\n|\r/, MOST_LINES_ABOVE + 1).entries()) {
    for (const delimiter of DELIMITERS) {
      const columns = cellsOf(text, delimiter) ?? [];
      // `columnKey` drops separators, so a row split at the wrong one could pass for a name.
      const keys = new Set(columns.filter((name) => !/[,;\t|]/.test(name)).map(columnKey));
      const count = known.filter((name) => keys.has(name)).length;
      if (count > mostKnown && needed.some((name) => keys.has(name))) {
        best = { line: index + 1, delimiter, columns };
        mostKnown = count;
      }
    }
  }
  return best;
}

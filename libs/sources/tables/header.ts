import { cellsOf, type Header } from './rows.ts';

const DELIMITERS = [',', ';', '\t', '|'];

/** Titles and notes above a header take a few lines at most. */
export const MOST_LINES_ABOVE = 30;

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

/** Any cell near the top may be tried as a name, and normalising a long one can be slow. */
const LONGEST_NAME = 100;

/** What all spellings of one column's name share: `Published At`, `published_at` and `publishedAt`. */
export function columnKey(name: string): string {
  return name
    .slice(0, LONGEST_NAME)
    .normalize('NFD')
    .toLowerCase()
    .replace(/\([^()]*\)|[^\p{L}\p{N}]/gu, '');
}

/**
 * For each field, the columns that may hold it, the most fitting first.
 *
 * @param known Each field's names, as `columnKey` gives them.
 */
export function matchColumns<Field extends string>(
  columns: string[],
  known: Record<Field, string[]>,
): Record<Field, string[]> {
  const byKey = new Map<string, string>();
  for (const column of columns) {
    const key = columnKey(column);
    if (!byKey.has(key) || column === key) byKey.set(key, column);
  }
  const matches = Object.entries<string[]>(known).map(([field, names]) => [
    field,
    names.flatMap((name) => byKey.get(name) ?? []),
  ]);
  return Object.fromEntries(matches);
}

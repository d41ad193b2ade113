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

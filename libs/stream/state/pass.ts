import type { Table } from './table.ts';

/** With values of the usual size, or few of the largest, a commit of this many is far within a broker's limits. */
const PAGE = 200;

/**
 * One page of a pass over a table, for work that must not be done in one commit. Gives the cursor for the next
 * page, or undefined after the last.
 */
export function visitPage<T>(
  table: Table<T>,
  cursor: string | undefined,
  visit: (key: string, value: T) => void,
  limit = PAGE,
): string | undefined {
  const page = [...table.entries({ after: cursor, limit })];
  for (const [key, value] of page) visit(key, value);
  return page[limit - 1]?.[0];
}

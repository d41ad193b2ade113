import type { Article } from '../../events/index.ts';
import type { DateOrder } from '../../language/dates/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import { columnKey } from '../tables/index.ts';

export interface ArchiveOptions {
  limits: Limits;
  dateOrder?: DateOrder;
  encoding?: string;
  timeZone?: string;
  /** Whether prose is one article also where the name does not say that it is text, as on standard input. */
  plainText?: boolean;
  signal?: AbortSignal;
}

interface Place {
  file: string;
  /** Where the row starts. The items of a feed have none. */
  line?: number;
}

export interface ArticleRow extends Place {
  article: Article;
  /** The whole row, as written. */
  fields: Record<string, unknown>;
}

export interface BadRow extends Place {
  problem: string;
}

/** What one format's reader finds, before it is known to be an article. */
export type RawRow =
  { line?: number; fields: Record<string, unknown>; inTable?: boolean } | { line?: number; problem: string };

export function placeOf({ file, line }: Place): string {
  return line === undefined ? file : `${file}:${line}`;
}

/** A row's value for a field in any spelling of its name; undefined if it is missing, empty or no single value. */
export function fieldOf({ article, fields }: ArticleRow, name: string): string | undefined {
  const wanted = columnKey(name);
  const key = Object.hasOwn(fields, name)
    ? name
    : Object.keys(fields).find((key) => columnKey(key) === wanted);
  const value = key === undefined ? new Map(Object.entries(article)).get(wanted) : fields[key];
  return ['string', 'number', 'boolean'].includes(typeof value)
    ? String(value).trim() || undefined
    : undefined;
}

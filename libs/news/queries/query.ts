import { countryCode } from '../../platform/countries/index.ts';

/** What may stand before a colon. */
export const FIELDS = [
  'entity',
  'place',
  'topic',
  'lang',
  'tag',
  'country',
  'outlet',
  'keyword',
  'is',
] as const;

export type Field = (typeof FIELDS)[number];

/** In characters. It holds some forty names, and bounds what one query can cost. */
export const LONGEST_QUERY = 1000;

/** A query as it was typed, with the values of its fields made canonical. */
export type Query =
  | { kind: 'all' | 'any'; of: Query[] }
  | { kind: 'not'; of: Query }
  /** Bare words that stand together, of which some may be one name. */
  | { kind: 'words' | 'phrase'; text: string }
  | { kind: 'field'; field: Field; value: string };

/** The filters of an alert rule. */
export interface Filters {
  languages?: readonly string[] | undefined;
  countries?: readonly string[] | undefined;
  tags?: readonly string[] | undefined;
  keywords?: readonly string[] | undefined;
}

/** What passes all the filters, each by any of its values, and the further queries. With none, every story does. */
export function queryOfFilters({ languages, countries, tags, keywords }: Filters, ...more: Query[]): Query {
  const anyOf = (field: Field, values: readonly string[] | undefined): Query[] =>
    values ? [{ kind: 'any', of: values.map((value) => ({ kind: 'field', field, value })) }] : [];
  const codes = countries?.map((country) => countryCode(country) ?? country);
  return {
    kind: 'all',
    of: [
      ...more,
      ...anyOf('keyword', keywords),
      ...anyOf('lang', languages),
      ...anyOf('country', codes),
      ...anyOf('tag', tags),
    ],
  };
}

/** Whether it has `is:routine`, so that routine stories are not to be left out. */
export function asksForRoutine(query: Query): boolean {
  if (query.kind === 'all' || query.kind === 'any') return query.of.some(asksForRoutine);
  return query.kind === 'field' && query.field === 'is';
}

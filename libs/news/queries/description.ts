import type { Query } from './query.ts';

/** The bare words of a query, which may be matched by their meaning, and what else a story must then pass. */
export interface Description {
  text: string;
  rest: Query;
}

const clausesOf = (query: Query): Query[] => (query.kind === 'all' ? query.of.flatMap(clausesOf) : [query]);

/** Undefined if it has no such words, or quotes some: nothing that lacks those will do. */
export function descriptionIn(query: Query): Description | undefined {
  const clauses = clausesOf(query);
  const text = clauses.flatMap((clause) => (clause.kind === 'words' ? clause.text : [])).join(' ');
  if (!text || clauses.some(({ kind }) => kind === 'phrase')) return undefined;
  return { text, rest: { kind: 'all', of: clauses.filter(({ kind }) => kind !== 'words') } };
}

import { isStopWord } from '../../language/text/index.ts';
import { placeOfWords } from './places.ts';
import type { Field, Query } from './query.ts';
import { labelOf } from './searchable.ts';
import { type Form, keywordForms, phraseForms, placeTerm, typedWords, wordForms } from './terms.ts';

/** What the meaning of a query depends on. */
export interface Context {
  readers: readonly string[];
  names: { idsOf(typed: string): string[] };
}

/** A query in its simplest parts, which an index and memory answer alike. `why` is how it is told to a user. */
export type Test =
  | { kind: 'all' | 'any'; of: Test[] }
  | { kind: 'not'; of: Test }
  /** The story has any of these. */
  | { kind: 'labels'; labels: string[]; why: string }
  | { kind: 'text'; forms: Form[]; why: string }
  /** It has no outlet but these. */
  | { kind: 'only-outlets'; labels: string[] };

const LONGEST_NAME = 4;

const quoted = (value: string) => (/\s/.test(value) ? `"${value}"` : value);

export function compile(query: Query, context: Context): Test {
  switch (query.kind) {
    case 'all':
    case 'any':
      return { kind: query.kind, of: query.of.map((each) => compile(each, context)) };
    case 'not':
      return { kind: 'not', of: compile(query.of, context) };
    case 'phrase':
      return {
        kind: 'text',
        forms: phraseForms(query.text, context.readers[0] ?? 'en'),
        why: `"${query.text}"`,
      };
    case 'field':
      return fieldTest(query.field, query.value, context);
    case 'words':
      return wordsTest(query.text, context);
  }
}

export function entityLabels(typed: string, names: Context['names']): string[] {
  return [...new Set([typed, ...names.idsOf(typed)])].map((id) => labelOf('entity', id));
}

function fieldTest(field: Field, value: string, { names }: Context): Test {
  const why = `${field}:${quoted(value)}`;
  if (field === 'keyword') return { kind: 'text', forms: keywordForms(value), why: quoted(value) };
  if (field === 'place' && value.includes('/'))
    return { kind: 'text', forms: [{ terms: placeTerm(value) }], why };
  return {
    kind: 'labels',
    labels: field === 'entity' ? entityLabels(value, names) : [labelOf(field, value)],
    why,
  };
}

/** What else will do for these words, if they are the name of a place, a person or an organisation. */
function nameTest(typed: string, { readers, names }: Context): Test | undefined {
  const place = placeOfWords(typed, readers);
  if (place) return { kind: 'text', forms: [{ terms: placeTerm(place) }], why: quoted(typed) };
  const labels = /\s/.test(typed) ? [] : names.idsOf(typed).map((id) => labelOf('entity', id));
  return labels.length > 0 ? { kind: 'labels', labels, why: quoted(typed) } : undefined;
}

/** Each word must be there, or else the name that it is part of, in any script. */
function wordsTest(text: string, context: Context): Test {
  const { readers } = context;
  const [reader = 'en'] = readers;
  const runs = text.split(' ');
  const isTelling = (word: string) => !isStopWord(word, reader);
  const saysLittle = !runs.some((run) => typedWords(run, reader).some(isTelling));
  const clauses: Test[] = [];
  for (let at = 0, length = 1; at < runs.length; at += length) {
    let name: Test | undefined;
    for (length = Math.min(LONGEST_NAME, runs.length - at); ; length--) {
      name = nameTest(runs.slice(at, at + length).join(' '), context);
      if (name || length === 1) break;
    }
    const words = runs.slice(at, at + length).flatMap((run) => typedWords(run, reader));
    const telling = saysLittle ? words : words.filter(isTelling);
    if (telling.length === 0) continue;
    const isPlace = name?.kind === 'text';
    const written = telling.map(
      (word): Test => ({ kind: 'text', forms: wordForms(word, readers, isPlace), why: word }),
    );
    clauses.push(
      ...(name ? [{ kind: 'any' as const, of: [name, { kind: 'all' as const, of: written }] }] : written),
    );
  }
  return { kind: 'all', of: clauses };
}

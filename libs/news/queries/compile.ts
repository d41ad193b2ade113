import { isStopWord } from '../../language/text/index.ts';
import { type Context, idsBySound, type Stretch, stretchesOf } from './names.ts';
import type { Field, Query } from './query.ts';
import { labelOf, spelledLabel } from './searchable.ts';
import {
  capitalsTerm,
  type Form,
  keywordForms,
  phraseForms,
  placeTerm,
  typedWords,
  wordForms,
} from './terms.ts';

/** A query in its simplest parts, which an index and memory answer alike. `why` is how it is told to a user. */
export type Test =
  | { kind: 'all' | 'any'; of: Test[] }
  | { kind: 'not'; of: Test }
  /** The story has any of these. */
  | { kind: 'labels'; labels: string[]; why: string }
  /** `place` is the one that the words name. */
  | { kind: 'text'; forms: Form[]; why: string; place?: string }
  /** It has no outlet but these. */
  | { kind: 'only-outlets'; labels: string[] };

/** In small letters such a word is another in some language: "un", "us", "ai". */
const INITIALS = /^\p{Lu}{2}$/u;
const INITIALS_OF_NAME = /^\p{Lu}{2,3}$/u;
/** Such as "AT&T" and "F-16", whose pieces say nothing apart. */
const COMPOUND = /[\p{L}\p{N}]&[\p{L}\p{N}]|^\p{L}-[\p{L}\p{N}]/u;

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
  // Here "cook" is a name, however it is typed.
  const ids = names.idsOf(
    names.get(typed) ? typed : typed.replace(/^\p{Ll}/u, (first) => first.toUpperCase()),
  );
  const labels = [...new Set([typed, ...ids])].map((id) => labelOf('entity', id));
  return names.get(ids[0] ?? '') || typed.startsWith('~') ? labels : [...labels, spelledLabel(typed)];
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

/** Each word must be there, or else the name that it is part of, in any script. */
function wordsTest(text: string, context: Context): Test {
  const { readers } = context;
  const [reader = 'en'] = readers;
  const wordsOf = (typed: string) => typed.split(' ').flatMap((run) => typedWords(run, reader));
  const isTelling = (word: string) => !isStopWord(word, reader);
  const saysLittle = !wordsOf(text).some(isTelling);
  const tellingOf = (typed: string) => wordsOf(typed).filter((word) => saysLittle || isTelling(word));
  const isInCapitals = /\p{Lu}{4}/u.test(text) && !/\p{Ll}/u.test(text);
  const writtenRun = (run: string, isName: boolean): Test[] => {
    if (isName ? INITIALS_OF_NAME.test(run) : INITIALS.test(run) && !isInCapitals)
      return [{ kind: 'text', forms: [{ terms: capitalsTerm(run) }], why: run }];
    if (COMPOUND.test(run)) return [{ kind: 'text', forms: keywordForms(run), why: run }];
    return tellingOf(run).map((word) => ({
      kind: 'text',
      forms: wordForms(word, readers, isName),
      why: word,
    }));
  };
  const written = (typed: string, isName: boolean) =>
    typed.split(' ').flatMap((run) => writtenRun(run, isName));
  const about = (ids: readonly string[], typed: string, ...more: string[]): Test => ({
    kind: 'labels',
    labels: [...ids.map((id) => labelOf('entity', id)), ...more],
    why: quoted(typed),
  });
  const orUnlisted = (typed: string, all: Test[]): Test => ({
    kind: 'any',
    of: [{ kind: 'all', of: all }, about(idsBySound(typed, context), typed, spelledLabel(typed))],
  });

  function testOf({ text: typed, place, ids }: Stretch): Test[] {
    if (place || ids) {
      const named: Test = place
        ? { kind: 'text', forms: [{ terms: placeTerm(place) }], why: quoted(typed), place }
        : about(ids ?? [], typed);
      // Many a family name is also a word, as "bridges" is.
      const mayBeWord = !place && /^\p{Ll}+$/u.test(typed);
      const words = written(typed, !mayBeWord);
      if (words.length > 0) return [{ kind: 'any', of: [named, { kind: 'all', of: words }] }];
      // Typed small, "who" is a word and no name.
      return /\p{Ll}/u.test(typed) ? [] : [named];
    }
    const each = typed.split(' ').flatMap((run) => {
      const words = writtenRun(run, false);
      return words.length > 0 ? orUnlisted(run, words) : [];
    });
    return each.length > 1 ? [orUnlisted(typed, each)] : each;
  }

  return { kind: 'all', of: stretchesOf(text, context).flatMap(testOf) };
}

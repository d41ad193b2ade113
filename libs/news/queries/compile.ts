import { isStopWord } from '../../language/text/index.ts';
import { type Context, idsBySound, type Stretch, stretchesOf } from './names.ts';
import type { Field, Query } from './query.ts';
import { labelOf } from './searchable.ts';
import { type Form, keywordForms, phraseForms, placeTerm, typedWords, wordForms } from './terms.ts';

/** A query in its simplest parts, which an index and memory answer alike. `why` is how it is told to a user. */
export type Test =
  | { kind: 'all' | 'any'; of: Test[] }
  | { kind: 'not'; of: Test }
  /** The story has any of these. */
  | { kind: 'labels'; labels: string[]; why: string }
  | { kind: 'text'; forms: Form[]; why: string }
  /** It has no outlet but these. */
  | { kind: 'only-outlets'; labels: string[] };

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

/** Each word must be there, or else the name that it is part of, in any script. */
function wordsTest(text: string, context: Context): Test {
  const { readers } = context;
  const [reader = 'en'] = readers;
  const wordsOf = (typed: string) => typed.split(' ').flatMap((run) => typedWords(run, reader));
  const isTelling = (word: string) => !isStopWord(word, reader);
  const saysLittle = !wordsOf(text).some(isTelling);
  const tellingOf = (typed: string) => wordsOf(typed).filter((word) => saysLittle || isTelling(word));
  const written = (typed: string, isName: boolean): Test => ({
    kind: 'all',
    of: tellingOf(typed).map((word) => ({
      kind: 'text',
      forms: wordForms(word, readers, isName),
      why: word,
    })),
  });
  const about = (ids: readonly string[], typed: string): Test => ({
    kind: 'labels',
    labels: ids.map((id) => labelOf('entity', id)),
    why: quoted(typed),
  });
  const orBySound = (typed: string, otherwise: Test): Test => {
    const ids = idsBySound(typed, context);
    return ids.length > 0 ? { kind: 'any', of: [about(ids, typed), otherwise] } : otherwise;
  };

  function testOf({ text: typed, place, ids }: Stretch): Test[] {
    if (place || ids) {
      const named: Test = place
        ? { kind: 'text', forms: [{ terms: placeTerm(place) }], why: quoted(typed) }
        : about(ids ?? [], typed);
      // "WHO" is a name and no word, and "who" the reverse.
      if (!wordsOf(typed).some(isTelling) && !/\p{Ll}/u.test(typed)) return [named];
      // Many a family name is also a word, as "bridges" is.
      const mayBeWord = !place && /^\p{Ll}+$/u.test(typed);
      return tellingOf(typed).length > 0 ? [{ kind: 'any', of: [named, written(typed, !mayBeWord)] }] : [];
    }
    const runs = typed.split(' ').filter((run) => tellingOf(run).length > 0);
    const each = runs.map((run) => orBySound(run, written(run, false)));
    return each.length > 1 ? [orBySound(typed, { kind: 'all', of: each })] : each;
  }

  return { kind: 'all', of: stretchesOf(text, context).flatMap(testOf) };
}

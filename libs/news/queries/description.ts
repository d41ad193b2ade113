import type { Entity } from '../../events/index.ts';
import { fold, isStopWord } from '../../language/text/index.ts';
import { type Context, type Stretch, stretchesOf } from './names.ts';
import type { Query } from './query.ts';
import { typedWords } from './terms.ts';

/** The bare words of a query, which may be matched by their meaning, and what else a story must then pass. */
export interface Description {
  text: string;
  rest: Query;
}

/** Such as "COP29", "G20" or "H5N1", in which an encoder sees only the letters. */
const CODE = /^\p{L}+\p{N}/u;

const clausesOf = (query: Query): Query[] => (query.kind === 'all' ? query.of.flatMap(clausesOf) : [query]);

/** Undefined if it has no bare words, or quotes some: nothing that lacks those will do. */
export function bareWordsIn(query: Query): Description | undefined {
  const clauses = clausesOf(query);
  const text = clauses.flatMap((clause) => (clause.kind === 'words' ? clause.text : [])).join(' ');
  if (!text || clauses.some(({ kind }) => kind === 'phrase')) return undefined;
  return { text, rest: { kind: 'all', of: clauses.filter(({ kind }) => kind !== 'words') } };
}

/**
 * The bare words, if they say more than names. To an encoder one president or carmaker is much like another, so a
 * story must have the names of a description. Places it tells apart. `entityOf` gives those that stories are about.
 */
export function descriptionIn(
  query: Query,
  context: Context,
  entityOf: (id: string) => Entity | undefined,
): Description | undefined {
  const bare = bareWordsIn(query);
  if (!bare) return undefined;
  const [reader = 'en'] = context.readers;

  function isName({ text, ids }: Stretch): boolean {
    const isCapital = /^\p{Lu}/u.test(text);
    // "Bridges" is a known person's name and a word. Among other words, or in lower case, the news decides.
    if (ids) return text.includes(' ') || (isCapital && text === bare?.text) || ids.some(entityOf);
    const endsSo = (spelling: string) => ` ${fold(spelling)}`.endsWith(` ${fold(text)}`);
    return isCapital && context.names.idsOf(text).some((id) => entityOf(id)?.spellings.some(endsSo));
  }

  const pieces = stretchesOf(bare.text, context)
    .filter(({ place }) => !place)
    .flatMap((each) => (each.ids || isName(each) ? each : each.text.split(' ').map((text) => ({ text }))));
  const names = pieces.filter((piece) => CODE.test(piece.text) || isName(piece));
  const others = pieces.flatMap((piece) => (names.includes(piece) ? [] : typedWords(piece.text, reader)));
  if (others.every((word) => isStopWord(word, reader))) return undefined;
  const required = names.map(({ text }): Query => ({ kind: 'words', text }));
  return { text: bare.text, rest: { kind: 'all', of: [bare.rest, ...required] } };
}

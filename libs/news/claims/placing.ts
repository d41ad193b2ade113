import type { VectorOf } from './article.ts';
import type { Board, Tables } from './board.ts';
import type { Update } from './intake.ts';
import { partsOf } from './reading.ts';
import { type Space, spaceOf, spread } from './space.ts';
import type { Meaning, Statement } from './statement.ts';

/** The texts that a story's space is fitted on. Its cost is the cube of this. */
const SAMPLE_SIZE = 96;
/** The space is fitted anew, and all matched anew, each time a story has grown by this factor, ... */
const REFIT_GROWTH = 1.5;
/** ... until it has been fitted on this many statements. */
const SETTLED_SIZE = 100;

/** Gives the encoded statements their places in the story's space, and returns them. Only they can be matched. */
export function place(
  board: Board,
  tables: Tables,
  { vectorOf, anew }: Pick<Update, 'vectorOf' | 'anew'>,
): Statement[] {
  const sided = [...board.statements.values()].filter(({ origin }) => origin.side !== undefined);
  const encoded = sided.filter(({ record }) => record.encoded);
  const { fittedAt = 0 } = board.head;
  const hasOutgrown = fittedAt < SETTLED_SIZE && encoded.length > fittedAt * REFIT_GROWTH;
  if (anew || hasOutgrown || (fittedAt > 0 && encoded.length === 0)) refit(board, tables, encoded);
  if (encoded.length === 0) return [];

  if (!board.space) {
    const { texts = [], repeats = 0 } = tables.samples.get(board.id) ?? {};
    board.space = spaceOf({ texts: texts.flatMap((text) => vectorOf(text) ?? []), repeats });
  }
  for (const statement of encoded) statement.meaning ??= meaningOf(statement, board.space, vectorOf);
  return encoded.filter(({ meaning }) => meaning);
}

function refit(board: Board, tables: Tables, encoded: Statement[]): void {
  const all = encoded.flatMap(({ record, origin }) => partsOf(record, origin.lang));
  const texts = spread([...new Set(all)], SAMPLE_SIZE);
  const articles = new Set(encoded.map(({ origin }) => origin)).size;
  tables.samples.set(board.id, { texts, repeats: (articles * texts.length) / Math.max(1, all.length) });
  board.head.fittedAt = encoded.length || undefined;
  board.space = undefined;
  for (const statement of board.statements.values()) {
    statement.meaning = undefined;
    statement.record.matches = undefined;
    board.touch(statement);
  }
}

function meaningOf({ record, origin }: Statement, space: Space, vectorOf: VectorOf): Meaning | undefined {
  const [raw, ...phrases] = partsOf(record, origin.lang).map((text) => vectorOf(text));
  return raw && { raw, parts: [space(raw), ...phrases.flatMap((phrase) => (phrase ? [space(phrase)] : []))] };
}

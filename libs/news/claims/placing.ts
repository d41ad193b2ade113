import { dot, meanVector } from '../../vectors/dense/index.ts';
import type { VectorOf } from './article.ts';
import { inOrder } from './clustering.ts';
import type { ComparedStory, Tables } from './compared-story.ts';
import type { Update } from './intake.ts';
import { matchedText } from './reading.ts';
import { type StorySpace, spaceOf, spread } from './space.ts';
import type { Meaning, Statement } from './statement.ts';

/** The texts that a story's space is fitted on. Its cost is the cube of this. */
const SAMPLE_SIZE = 96;
/** The space is fitted anew, and all matched anew, each time a story has grown by this factor, ... */
const REFIT_GROWTH = 1.5;
/** ... until it has been fitted on this many statements. */
const SETTLED_SIZE = 100;

/** Gives encoded statements their places in the story's space. Only they can be matched. Returns those that are unsettled. */
export function place(
  story: ComparedStory,
  tables: Tables,
  { vectorOf, anew }: Pick<Update, 'vectorOf' | 'anew'>,
): Statement[] {
  const count = story.cohorts.reduce((sum, { side, encoded }) => sum + (side === undefined ? 0 : encoded), 0);
  const { fittedAt = 0 } = story.head;
  const hasOutgrown = fittedAt < SETTLED_SIZE && count > fittedAt * REFIT_GROWTH;
  if (anew || hasOutgrown || (fittedAt > 0 && count === 0)) refit(story, tables);
  if (count === 0) return [];

  if (!story.space) {
    const { texts = [], repeats = 0 } = tables.samples.get(story.id) ?? {};
    const known = texts.filter((text) => vectorOf(text));
    const sample = known.map((text) => vectorOf(text) as Float32Array);
    story.space = {
      whiten: spaceOf({ texts: sample, repeats }),
      mean: meanVector(sample),
      texts: new Set(known),
    };
  }
  const encoded = inOrder(story.unsettled).filter(canBePlaced);
  for (const statement of encoded)
    if (!statement.meaning) story.place(statement, meaningOf(statement, story.space, vectorOf));
  return encoded.filter(({ meaning }) => meaning);
}

export const canBePlaced = ({ origin, record }: Statement): boolean =>
  origin.side !== undefined && record.encoded;

function refit(story: ComparedStory, tables: Tables): void {
  const encoded = [...story.statements.values()].filter(canBePlaced);
  const all = encoded.map(({ record }) => matchedText(record));
  const texts = spread([...new Set(all)], SAMPLE_SIZE);
  const articles = new Set(encoded.map(({ origin }) => origin)).size;
  tables.samples.set(story.id, { texts, repeats: (articles * texts.length) / Math.max(1, all.length) });
  story.head.fittedAt = encoded.length || undefined;
  story.space = undefined;
  for (const statement of story.statements.values()) {
    story.place(statement, undefined);
    story.unmatch(statement);
  }
}

function meaningOf(
  { record }: Statement,
  { whiten, mean, texts }: StorySpace,
  vectorOf: VectorOf,
): Meaning | undefined {
  const text = matchedText(record);
  const raw = vectorOf(text);
  if (!raw) return undefined;
  // Its likeness to itself would make all the texts of a small story typical.
  const own = Number(texts.has(text));
  const typicality = texts.size > own ? (dot(raw, mean) * texts.size - own) / (texts.size - own) : 0;
  return { raw, placed: whiten(raw), typicality };
}

import { dot, meanVector } from '../../vectors/dense/index.ts';
import type { VectorOf } from './article.ts';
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

/** Gives the encoded statements their places in the story's space, and returns them. Only they can be matched. */
export function place(
  story: ComparedStory,
  tables: Tables,
  { vectorOf, anew }: Pick<Update, 'vectorOf' | 'anew'>,
): Statement[] {
  const sided = [...story.statements.values()].filter(({ origin }) => origin.side !== undefined);
  const encoded = sided.filter(({ record }) => record.encoded);
  const { fittedAt = 0 } = story.head;
  const hasOutgrown = fittedAt < SETTLED_SIZE && encoded.length > fittedAt * REFIT_GROWTH;
  if (anew || hasOutgrown || (fittedAt > 0 && encoded.length === 0)) refit(story, tables, encoded);
  if (encoded.length === 0) return [];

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
  for (const statement of encoded) statement.meaning ??= meaningOf(statement, story.space, vectorOf);
  return encoded.filter(({ meaning }) => meaning);
}

function refit(story: ComparedStory, tables: Tables, encoded: Statement[]): void {
  const all = encoded.map(({ record }) => matchedText(record));
  const texts = spread([...new Set(all)], SAMPLE_SIZE);
  const articles = new Set(encoded.map(({ origin }) => origin)).size;
  tables.samples.set(story.id, { texts, repeats: (articles * texts.length) / Math.max(1, all.length) });
  story.head.fittedAt = encoded.length || undefined;
  story.space = undefined;
  for (const statement of story.statements.values()) {
    statement.meaning = undefined;
    statement.record.matches = undefined;
    story.touch(statement);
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

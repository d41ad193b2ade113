import type { Matrix } from 'ml-matrix';
import { addScaled, dot, meanVector, unit } from '../../vectors/dense/index.ts';
import type { VectorTable } from '../word-vectors/index.ts';
import type { Lexicon } from './lexicon.ts';
import { procrustes, transform, type Vectors } from './rotation.ts';
import { type OnRound, wassersteinProcrustes } from './wasserstein.ts';

/** Moves a table of the source's space into the target's. */
export type Alignment = (table: VectorTable) => VectorTable;

/** Where a language's vectors lie, apart from their rotation. */
interface Frame {
  /** The mean direction. */
  centre: Float32Array;
  /** The mean length. */
  length: number;
}

const lengthOf = (vector: Float32Array) => Math.sqrt(dot(vector, vector));

function frameOf(table: VectorTable): Frame {
  const vectors = [...table.values()];
  const centre = meanVector(vectors.map(unit));
  return { centre, length: vectors.reduce((sum, vector) => sum + lengthOf(vector), 0) / vectors.length };
}

const offCentre = (vector: Float32Array, { centre }: Frame) => addScaled(unit(vector), centre, -1);

function normalized(vectors: Iterable<Float32Array>, frame: Frame): Vectors {
  return Array.from(vectors, (vector) => unit(offCentre(vector, frame)));
}

/** Turns about the source's centre and lands on the target's, so that the target's file needs no change. */
function alignment(rotation: Matrix, from: Frame, to: Frame): Alignment {
  return (table) => {
    const centred = Array.from(table.values(), (vector) => offCentre(vector, from));
    const turned = transform(rotation, centred);
    return new Map(
      [...table].map(([word, original], at) => {
        const direction = addScaled(turned[at] as Float32Array, to.centre, 1);
        const scale = (lengthOf(original) * to.length) / (from.length * lengthOf(direction)) || 0;
        return [word, direction.map((value) => value * scale)];
      }),
    );
  };
}

/** Procrustes, from words whose translations are known. */
export function alignByLexicon(source: VectorTable, target: VectorTable, lexicon: Lexicon): Alignment {
  const [from, to] = [frameOf(source), frameOf(target)];
  const pairs = [...lexicon].flatMap(([word, translations]) =>
    translations.map((other) => ({ word, other })),
  );
  const sources = pairs.map(({ word }) => source.get(word) as Float32Array);
  const targets = pairs.map(({ other }) => target.get(other) as Float32Array);
  return alignment(procrustes(normalized(sources, from), normalized(targets, to)), from, to);
}

/** Wasserstein Procrustes, which looks at no word's spelling or meaning. */
export async function alignByShape(
  source: VectorTable,
  target: VectorTable,
  onRound: OnRound,
): Promise<Alignment> {
  const [from, to] = [frameOf(source), frameOf(target)];
  const [sources, targets] = [normalized(source.values(), from), normalized(target.values(), to)];
  return alignment(await wassersteinProcrustes(sources, targets, onRound), from, to);
}

import { dot } from '../align/index.ts';
import { VECTOR_VIEWS, type VectorView } from './direction.ts';
import { Scatter } from './scatter.ts';
import type { Sketch } from './sketch.ts';
import { TERM_VIEWS, type TermView } from './terms.ts';

export type View = TermView | VectorView;

/** An article or a story, as one side of a comparison. */
export interface Profile {
  /** A bounded sample of its articles, oldest first. */
  sketches: readonly Sketch[];
  /** How many articles it has in all. */
  size: number;
  /** How many of the sketches have vectors. */
  placed: number;
  /** The length of the sum of the sketches, in each view. */
  lengths: Record<View, number>;
}

const scatter = new Scatter();

export function profileOf(sketches: readonly Sketch[], size: number): Profile {
  const lengths = {} as Record<View, number>;
  const placed = sketches.filter((sketch) => sketch.vectors).length;
  for (const view of TERM_VIEWS) {
    const all = sketches.map((sketch) => sketch.terms[view]);
    lengths[view] =
      all.length === 1
        ? Math.sign(all[0]?.length ?? 0)
        : scatter.holding(all, () => Math.sqrt(all.reduce((sum, terms) => sum + scatter.dot(terms), 0)));
  }
  for (const view of VECTOR_VIEWS) {
    const sum = placed > 1 ? sumOf(sketches, view) : undefined;
    lengths[view] = sum ? Math.sqrt(dot(sum, sum)) : placed;
  }
  return { sketches, size, placed, lengths };
}

/** The sum of the sketches' vectors; undefined if none has any. */
export function sumOf(sketches: readonly Sketch[], view: VectorView): Float32Array | undefined {
  let sum: Float32Array | undefined;
  for (const { vectors } of sketches) {
    if (!vectors) continue;
    const { values, scale } = vectors[view];
    sum ??= new Float32Array(values.length);
    for (let i = 0; i < values.length; i++) (sum[i] as number) += (values[i] as number) * scale;
  }
  return sum;
}

import { z } from 'zod';
import { fingerprint, unpackVector, type Vectors } from '../../events/index.ts';
import { type Projection, projectorOf } from '../../vectors/projection/index.ts';
import { KINDS, type Kinds, OF_NO_KIND, type Sketch, STEPS } from './sketch.ts';

/** Raise it with any change to what a sketch holds. */
const SKETCH_VERSION = 4;

export const probesSchema = z
  .partialRecord(z.enum(KINDS), z.array(z.number()))
  .describe("Logistic models on a lead's vector: a weight for each dimension, then a bias.");

export type Probes = z.infer<typeof probesSchema>;

/** Where articles lie, so that distance tells events apart and not languages. */
export interface Space {
  /** Sketches that were made under another name are made again. */
  name: string;
  encoder: string;
  /** Undefined for the vector of another encoder. */
  place(vectors: Vectors, lang: string): Pick<Sketch, 'gist' | 'lead' | 'kinds'> | undefined;
}

/** A projection without axes only centres. */
export function spaceOf(
  encoder: string,
  projection: Omit<Projection, 'axes'> & Partial<Projection>,
  probes: Probes = {},
): Space {
  const project = projectorOf(projection, STEPS.gist);
  const centre = projectorOf({ ...projection, axes: undefined }, STEPS.lead);
  return {
    name: fingerprint(encoder, JSON.stringify([SKETCH_VERSION, projection, probes])),
    encoder,
    place(vectors, lang) {
      if (vectors.encoder !== encoder) return undefined;
      const vector = unpackVector(vectors.lead);
      return { gist: project(vector, lang), lead: centre(vector, lang), kinds: kindsOf(vector, probes) };
    },
  };
}

function kindsOf(vector: Float32Array, probes: Probes): Kinds {
  const kinds = { ...OF_NO_KIND };
  for (const kind of KINDS) {
    const weights = probes[kind];
    if (!weights) continue;
    let odds = weights.at(-1) ?? 0;
    for (let i = 0; i < vector.length; i++) odds += (vector[i] as number) * (weights[i] ?? 0);
    kinds[kind] = Math.round(100 / (1 + Math.exp(-odds))) / 100;
  }
  return kinds;
}

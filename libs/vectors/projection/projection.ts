import { z } from 'zod';
import { requireWidth } from '../dense/index.ts';
import { type Direction, products, toDirection } from './direction.ts';

const vector = z.array(z.number()).min(1);

export const projectionSchema = z
  .object({
    mean: vector.describe('Of all languages: it stands in for a language that has none of its own.'),
    means: z.record(z.string(), vector).describe('By language.'),
    axes: z
      .array(z.array(z.int().min(-127).max(127)))
      .min(1)
      .describe('A row for each dimension of the result, at any common scale.'),
  })
  .refine(
    ({ mean, means, axes }) => [...Object.values(means), ...axes].every((row) => row.length === mean.length),
    'its vectors differ in length',
  );

/** A map from an encoder's vectors to a space in which distance tells events apart, and not languages. */
export type Projection = z.infer<typeof projectionSchema>;

/** Gives the direction of a text, from the encoder's vector and the text's language. */
export type Projector = (vector: Float32Array, lang: string) => Direction;

/** Without axes it only centres. */
export function projectorOf(
  { mean, means, axes }: Omit<Projection, 'axes'> & Partial<Projection>,
  steps?: number,
): Projector {
  const centres = new Map(Object.entries(means));
  const rows = axes?.map((axis): Direction => ({ values: Int8Array.from(axis), scale: 1 }));
  const centred = new Float32Array(mean.length);
  return (vector, lang) => {
    requireWidth(vector, mean.length);
    const centre = centres.get(lang) ?? mean;
    for (let i = 0; i < centred.length; i++) centred[i] = (vector[i] ?? 0) - (centre[i] as number);
    return toDirection(rows ? products(centred, rows) : centred, steps);
  };
}

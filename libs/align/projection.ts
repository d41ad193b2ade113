import { z } from 'zod';
import { dot, normalize } from './vectors.ts';

const vector = z.array(z.number()).min(1);

export const projectionSchema = z
  .object({
    mean: vector.describe('Of all languages: it stands in for a language that has none of its own.'),
    means: z.record(z.string(), vector).describe('By language.'),
    axes: z.array(vector).min(1).describe('A row for each dimension of the result, at any common scale.'),
  })
  .refine(
    ({ mean, means, axes }) => [...Object.values(means), ...axes].every((row) => row.length === mean.length),
    'its vectors differ in length',
  );

/** A map from an encoder's vectors to a space in which distance tells events apart, and not languages. */
export type Projection = z.infer<typeof projectionSchema>;

export class Projector {
  readonly #mean: Float32Array;
  readonly #means: Map<string, Float32Array>;
  readonly #axes: Float32Array;

  constructor({ mean, means, axes }: Projection) {
    this.#mean = Float32Array.from(mean);
    this.#means = new Map(Object.entries(means).map(([lang, row]) => [lang, Float32Array.from(row)]));
    this.#axes = new Float32Array(axes.length * mean.length);
    for (const [index, row] of axes.entries()) this.#axes.set(row, index * mean.length);
  }

  /** The unit vector of a text in this language. */
  project(vector: Float32Array, lang: string): Float32Array {
    const mean = this.#means.get(lang) ?? this.#mean;
    const centred = new Float32Array(mean.length);
    for (let i = 0; i < mean.length; i++) centred[i] = (vector[i] ?? 0) - (mean[i] as number);
    const projected = new Float32Array(this.#axes.length / mean.length);
    for (let i = 0; i < projected.length; i++) projected[i] = dot(centred, this.#axes, i * mean.length);
    return normalize(projected);
  }
}

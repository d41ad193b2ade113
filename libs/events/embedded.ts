import { z } from 'zod';
import { completeArticleSchema } from './article.ts';

export const vectorsSchema = z.object({
  encoder: z.string(),
  lead: z.string().describe('Of the title with the start of the text: little-endian float32, in base64.'),
  headline: z.string().optional().describe('Of the title alone: a signed byte a dimension, in base64.'),
});

/** What the named encoder made of an article. */
export type Vectors = z.infer<typeof vectorsSchema>;

export function packVector(vector: Float32Array): string {
  return Buffer.from(vector.buffer, vector.byteOffset, vector.byteLength).toString('base64');
}

export function unpackVector(packed: string): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer);
}

/** A quarter of the size. A cosine with it is off by a few thousandths. */
export function packDirection(vector: Float32Array): string {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), Number.MIN_VALUE);
  return Buffer.from(Int8Array.from(vector, (value) => Math.round((127 * value) / largest)).buffer).toString(
    'base64',
  );
}

/** As a unit vector. */
export function unpackDirection(packed: string): Float32Array {
  const values = new Int8Array(Buffer.from(packed, 'base64'));
  const length = Math.hypot(...values) || 1;
  return Float32Array.from(values, (value) => value / length);
}

export const embeddedSchema = z.discriminatedUnion('kind', [
  z
    .object({ kind: z.literal('article'), article: completeArticleSchema, vectors: vectorsSchema.optional() })
    .describe('An article: new, edited or repeated. Only one stored by version 1 of embed may lack vectors.'),
  z
    .object({ kind: z.literal('encoder'), encoder: z.string() })
    .describe('Stored by version 1 of embed, and passed over.'),
  z
    .object({ kind: z.literal('vectors'), articleId: z.string(), vectors: vectorsSchema })
    .describe('The answer to a record on `reencode`.'),
]);

export type Embedded = z.infer<typeof embeddedSchema>;

export const reencodeSchema = completeArticleSchema.pick({ id: true, title: true, text: true, lang: true });

/** An open story's article that needs vectors. The start of its text is enough. */
export type Reencode = z.infer<typeof reencodeSchema>;

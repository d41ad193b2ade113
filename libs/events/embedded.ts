import { z } from 'zod';
import { completeArticleSchema } from './article.ts';

export const vectorsSchema = z.object({
  encoder: z.string(),
  lead: z.string().describe('Of the title with the start of the text, as `packVector` writes it.'),
  headline: z.string().optional().describe('Of the title alone: a signed byte a dimension, in base64.'),
});

/** What the named encoder made of an article. */
export type Vectors = z.infer<typeof vectorsSchema>;

/** It is no letter of base64, so it tells a rounded vector from the float32 that version 1 of embed stored. */
const ROUNDED = '~';
const SIZE_BYTES = 4;

/** Its largest number, then a byte a dimension. A cosine with it is off by a few ten-thousandths. */
export function packVector(vector: Float32Array): string {
  const packed = Buffer.alloc(SIZE_BYTES + vector.length);
  packed.writeFloatLE(largestOf(vector));
  packed.set(rounded(vector), SIZE_BYTES);
  return ROUNDED + packed.toString('base64');
}

export function unpackVector(packed: string): Float32Array {
  if (!packed.startsWith(ROUNDED))
    return new Float32Array(new Uint8Array(Buffer.from(packed, 'base64')).buffer);
  const bytes = Buffer.from(packed.slice(ROUNDED.length), 'base64');
  const step = bytes.readFloatLE() / 127;
  const vector = new Float32Array(new Int8Array(bytes.subarray(SIZE_BYTES)));
  for (let i = 0; i < vector.length; i++) (vector[i] as number) *= step;
  return vector;
}

/** The same without its size. */
export function packDirection(vector: Float32Array): string {
  return Buffer.from(rounded(vector).buffer).toString('base64');
}

function largestOf(vector: Float32Array): number {
  let largest = Number.MIN_VALUE;
  for (const value of vector) largest = Math.max(largest, Math.abs(value));
  return largest;
}

function rounded(vector: Float32Array): Int8Array<ArrayBuffer> {
  const largest = largestOf(vector);
  const values = new Int8Array(vector.length);
  for (let i = 0; i < values.length; i++) values[i] = Math.round((127 * (vector[i] as number)) / largest);
  return values;
}

/** As a unit vector. */
export function unpackDirection(packed: string): Float32Array {
  const vector = new Float32Array(new Int8Array(Buffer.from(packed, 'base64')));
  let squares = 0;
  for (let i = 0; i < vector.length; i++) squares += (vector[i] as number) ** 2;
  const length = Math.sqrt(squares) || 1;
  for (let i = 0; i < vector.length; i++) (vector[i] as number) /= length;
  return vector;
}

const readingSchema = z.object({
  version: z.int(),
  contents: z.string().describe('Its terms with their counts, and its places, names and quantities.'),
  likeness: z.string().describe('Its first words, by which an edit is told from other news.'),
  aliases: z.array(z.string()).describe('What it is known by under other links.'),
});

/** What embed finds in an article's words, to spare the one task that has to take articles in order. */
export type Reading = z.infer<typeof readingSchema>;

export const embeddedSchema = z.discriminatedUnion('kind', [
  z
    .object({
      kind: z.literal('article'),
      article: completeArticleSchema,
      vectors: vectorsSchema.optional(),
      reading: readingSchema.optional(),
    })
    .describe(
      'An article: new, edited or repeated. Only one stored by version 1 of embed may lack the rest.',
    ),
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

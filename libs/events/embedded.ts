import { z } from 'zod';
import { completeArticleSchema } from './article.ts';

export const vectorsSchema = z.object({
  encoder: z.string(),
  lead: z.string().describe('Of the title with the start of the text, as `packVector` writes it.'),
  headline: z.string().optional().describe('Of the title alone, as `packDirection` writes it.'),
});

/** What the named encoder made of an article. */
export type Vectors = z.infer<typeof vectorsSchema>;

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

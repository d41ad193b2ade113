import { z } from 'zod';
import { backfillSchema, importSchema } from './article.ts';
import { joinReasonSchema } from './assignment.ts';
import { claimSchema } from './claim.ts';
import { timeSchema } from './fields.ts';
import { type Story, storyArticleSchema, storySchema } from './story.ts';

export const partArticleSchema = storyArticleSchema.extend({
  publisher: z.string(),
  country: z.string().optional(),
  tags: z.array(z.string()).optional(),
  reason: joinReasonSchema,
  backfill: backfillSchema,
  import: importSchema,
});

/** A story's article, with what an event has no room for. */
export type PartArticle = z.infer<typeof partArticleSchema>;

const meaningSchema = z
  .object({ encoder: z.string(), headline: z.string().optional(), lead: z.string().optional() })
  .describe("The directions of the article's title and lead, so that rules and search need not encode them.");

/** An article's title, with its vector if that was carried along. */
export interface Headline {
  title: string;
  meaning?: z.infer<typeof meaningSchema> | undefined;
}

export const storyPartSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('article'),
    article: partArticleSchema,
    meaning: meaningSchema.optional(),
    opening: z
      .object({ text: z.string(), isWhole: z.boolean() })
      .optional()
      .describe('Its first sentences, a line each, by which countries and outlets are compared.'),
  }),
  z.object({ kind: z.literal('claim'), claim: claimSchema }),
  z
    .object({
      kind: z.literal('head'),
      story: storySchema.omit({ articles: true, claims: true }),
      at: timeSchema.optional().describe('Event time. Absent until enough dates agree.'),
    })
    .describe("Written last in each revision: with it, the story's parts are whole."),
]);

export type StoryPart = z.infer<typeof storyPartSchema>;

/** A story with nothing trimmed. */
export type WholeStory = Omit<Story, 'articles'> & { articles: PartArticle[] };

/** Story ids hold no slash. */
export function partKey(storyId: string, kind: StoryPart['kind'], id = ''): string {
  return `${storyId}/${kind}/${id}`;
}

export function storyOfPart(key: string): string {
  return key.slice(0, key.indexOf('/'));
}

/** Puts the latest parts of one story together; undefined until its first revision is whole. */
export function joinParts(parts: readonly StoryPart[]): WholeStory | undefined {
  const head = parts.find((part) => part.kind === 'head');
  if (!head) return undefined;
  const articles = parts
    .flatMap((part) => (part.kind === 'article' ? [part.article] : []))
    .sort((a, b) => Date.parse(a.published) - Date.parse(b.published) || (a.id < b.id ? -1 : 1));
  const { basis } = head.story;
  const claims = parts.flatMap((part) =>
    part.kind === 'claim' ? [{ ...part.claim, ...(basis && { basis }) }] : [],
  );
  return { ...head.story, articles, claims, trimmed: false };
}

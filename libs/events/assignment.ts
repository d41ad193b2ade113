import { z } from 'zod';
import { completeArticleSchema } from './article.ts';
import { vectorsSchema } from './embedded.ts';
import { timeSchema } from './fields.ts';

const matchSchema = z.object({
  probability: z.number().describe("The scorer's estimate that both report one event."),
  nearest: z.string().describe('The id of the most similar article that the story had.'),
  meaning: z.number().optional().describe('Cosine of the vectors. Absent for a match by words alone.'),
  words: z.number().describe('Cosine of the weighted words.'),
  names: z.number().describe('Cosine of the names, by their sound in any script.'),
});

/** How well an article or a story matched the story that it became part of. */
export type Match = z.infer<typeof matchSchema>;

export const joinReasonSchema = z.object({
  how: z
    .enum(['opened', 'joined', 'merged', 'regrouped', 'moved'])
    .describe('`regrouped`: the cluster stage moved it. `moved`: an analyst did.'),
  from: z.string().optional().describe('The story that it was in before a merge, a split or a move.'),
  match: matchSchema
    .optional()
    .describe('Absent where it opened the story, an analyst decided, or a group split off.'),
  copyOf: z.string().optional().describe('The article that this one reprints or translates.'),
});

/** Why an article is in its story. */
export type JoinReason = z.infer<typeof joinReasonSchema>;

export const splitCauseSchema = z
  .enum(['take-out', 'undo'])
  .describe('What an analyst did to part it from `splitFrom`. Absent where the two were found to differ.');

export type SplitCause = z.infer<typeof splitCauseSchema>;

const base = z.object({
  storyId: z.string(),
  at: timeSchema.optional().describe('Event time. Absent until enough dates agree.'),
});

const expires = z
  .literal(true)
  .optional()
  .describe('It is live news, removed after `storyRetention`. Any other stays until it is forgotten.');

export const assignmentSchema = z.discriminatedUnion('kind', [
  base
    .extend({
      kind: z.literal('article'),
      article: completeArticleSchema,
      vectors: vectorsSchema.optional(),
      publisher: z.string().describe('Equal for articles of the story that are not independent.'),
      reason: joinReasonSchema,
    })
    .describe('The article is in this story. It comes again when its text, vectors or publisher change.'),
  base.extend({ kind: z.literal('removed'), articleId: z.string() }).describe('The article left this story.'),
  base
    .extend({ kind: z.literal('absorbed'), from: z.array(z.string()) })
    .describe('A story, and those that had merged into it, are now part of this one. Their articles follow.'),
  base
    .extend({ kind: z.literal('released'), ids: z.array(z.string()) })
    .describe('The merge of these stories into this one is undone. Another absorbs them.'),
  base
    .extend({ kind: z.literal('split'), from: z.string(), cause: splitCauseSchema.optional() })
    .describe('This story begins as a part of another. Its articles follow.'),
  base
    .extend({ kind: z.literal('follows'), stories: z.array(z.string()) })
    .describe('These are now the earlier stories of its storyline.'),
  base
    .extend({ kind: z.literal('merged'), into: z.string(), expires })
    .describe('This story ends as part of another.'),
  base
    .extend({ kind: z.literal('closed'), expires, early: z.literal(true).optional() })
    .describe('This story has been quiet for long enough to end, or ends `early` to make room.'),
  base
    .extend({ kind: z.literal('corrected'), article: completeArticleSchema })
    .describe('An article of this closed story has new content.'),
  base.extend({ kind: z.literal('forgotten') }).describe('All that is kept of this story is to be removed.'),
]);

/** A decision of the cluster stage about one story. */
export type Assignment = z.infer<typeof assignmentSchema>;

export const commandSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('merge'), storyIds: z.tuple([z.string(), z.string()]) }),
  z.object({ kind: z.literal('detach'), storyId: z.string(), articleId: z.string() }),
  z.object({ kind: z.literal('undo'), storyId: z.string(), mergedId: z.string() }),
]);

/** An analyst's correction, which the cluster stage never undoes. */
export type Command = z.infer<typeof commandSchema>;

export const forgetSchema = z.object({
  kind: z.literal('forget'),
  storyId: z.string(),
  articleIds: z.array(z.string()).describe('Of a closed story, which the cluster stage no longer knows.'),
  more: z.boolean().describe('Whether a further record follows, with more of its articles.'),
});

/** An order to remove a story, after which its articles can come again as new. */
export type Forget = z.infer<typeof forgetSchema>;

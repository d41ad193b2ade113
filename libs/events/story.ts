import { z } from 'zod';
import { aboutSchema } from './about.ts';
import { splitCauseSchema } from './assignment.ts';
import { basisSchema, claimChangesSchema, claimSchema, comparisonSchema, figureSchema } from './claim.ts';
import { cloudEventSchema, envelope } from './cloud-event.ts';
import { languageSchema, quoteSchema, timeSchema } from './fields.ts';

export const storyArticleSchema = z.object({
  id: z.string(),
  title: z.string(),
  lang: languageSchema,
  source: z.string().optional(),
  url: z.string().optional(),
  published: timeSchema,
});

export type StoryArticle = z.infer<typeof storyArticleSchema>;

const coverageSchema = z.object({
  articles: z.int(),
  publishers: z.int(),
  fullTexts: z.int(),
  firstPublished: timeSchema,
  feedsDown: z
    .array(z.string())
    .optional()
    .describe("Some of the language's feeds that were failing while the story grew, by name."),
});

export type Coverage = z.infer<typeof coverageSchema>;

export const storySchema = z.object({
  id: z.string(),
  revision: z.int().positive().describe('1, 2, 3, ... with no gaps.'),
  status: z.enum(['open', 'merged', 'closed']),
  mergedInto: z.string().optional(),
  mergedFrom: z
    .array(z.string())
    .describe('The ids that now stand for this story. When a merge is undone, they pass to a new one.'),
  splitFrom: z.string().optional().describe('The story that its first articles came out of.'),
  splitCause: splitCauseSchema.optional(),
  follows: z.array(z.string()).optional().describe('Earlier stories of its storyline, the nearest first.'),
  about: aboutSchema.optional().describe('Absent from stories that closed in a release without it.'),
  tags: z.array(z.string()).optional().describe('Of its feeds: up to 64, of up to 100 characters, in order.'),
  countries: z
    .array(z.string())
    .optional()
    .describe('Of its feeds, in ISO 3166; `about` has those that it concerns.'),
  openedAt: timeSchema.describe('The date of its earliest article.'),
  updatedAt: timeSchema.describe('The date of its latest article.'),
  title: z.record(z.string(), quoteSchema).describe("For every reader language, whatever the quote's own."),
  summary: z.record(z.string(), z.array(quoteSchema).min(1)).describe('For every reader language.'),
  languages: z.array(languageSchema),
  publishers: z.int().describe('Independent ones: editions of an outlet and copies of a text count once.'),
  articles: z.array(storyArticleSchema),
  claims: z.array(claimSchema),
  comparison: comparisonSchema,
  basis: basisSchema.optional().describe('That of its claims, if it has any.'),
  figures: z.array(figureSchema).describe('The figures on which reports differ.'),
  coverage: z.record(z.string(), coverageSchema).describe('What was read, by language.'),
  changes: z
    .object({
      articlesAdded: z.array(z.string()),
      articlesRemoved: z.array(z.string()),
      languagesJoined: z.array(languageSchema),
      ...claimChangesSchema.shape,
    })
    .describe('Since the revision before. Over all revisions, `articlesAdded` names every article.'),
  trimmed: z.boolean().describe('Lists were cut to keep the event within 64 KiB.'),
  degraded: z
    .boolean()
    .describe("Some of its articles were placed without the encoder's vectors, which are yet to come."),
  backfill: z
    .boolean()
    .describe('The articles that this revision adds, or else all that it has, are replayed or old.'),
});

export type Story = z.infer<typeof storySchema>;

export const storyEventSchema = cloudEventSchema(
  ['crosswire.story.created', 'crosswire.story.updated', 'crosswire.story.merged', 'crosswire.story.closed'],
  storySchema,
);

export type StoryEvent = z.infer<typeof storyEventSchema>;

export function storyEvent(story: Story, now: number): StoryEvent {
  const whileOpen = story.revision === 1 ? 'created' : 'updated';
  return {
    ...envelope(`${story.id}.${story.revision}`, story.id, now),
    type: `crosswire.story.${story.status === 'open' ? whileOpen : story.status}`,
    data: story,
  };
}

/** How many articles the story has, also when its list of them is trimmed. */
export function articleCount({ coverage }: Pick<Story, 'coverage'>): number {
  return Object.values(coverage).reduce((sum, { articles }) => sum + articles, 0);
}

import { z } from 'zod';
import {
  alertEventSchema,
  deadLetterSchema,
  languageSchema,
  partArticleSchema,
  quoteSchema,
  storySchema,
  timeSchema,
} from '../../libs/events/index.ts';

const changedAt = timeSchema.describe('When its latest revision was published.');

const translating = z
  .literal(true)
  .optional()
  .describe('More translations are on their way: ask again in a moment.');

export const listedStorySchema = storySchema
  .omit({ articles: true, claims: true, comparison: true, figures: true, changes: true, trimmed: true })
  .extend({
    changedAt,
    articleCount: z.int(),
    figureCount: z.int().describe('The figures on which reports differ.'),
    countries: z.array(z.string()).describe('Of its feeds.'),
    sources: z.array(z.string()).describe('The first few outlets to report it.'),
    foundBy: z.enum(['words', 'meaning']).optional().describe('In a search.'),
  });

export type ListedStory = z.infer<typeof listedStorySchema>;

const relativeSchema = storySchema
  .pick({ id: true, title: true })
  .extend({ cause: storySchema.shape.splitCause });

export type Relative = z.infer<typeof relativeSchema>;

export const fullStorySchema = storySchema.extend({
  articles: z.array(
    partArticleSchema.extend({
      translations: quoteSchema.shape.translations.describe('Machine translations of its title.'),
    }),
  ),
  changedAt,
  translating,
  splits: z
    .object({
      from: relativeSchema.optional().describe("The story that it split from, or that one's survivor."),
      into: z.array(relativeSchema).describe('Those that split from it, or from a story that it absorbed.'),
    })
    .describe('Only stories that still stand.'),
  merges: z
    .array(
      z.object({
        id: z.string().describe('Of the story that merged into this one.'),
        articleIds: z.array(z.string()).describe('Those that it brought.'),
        byAnalyst: z.boolean(),
      }),
    )
    .describe('Those that can be undone while it is open.'),
});

export type FullStory = z.infer<typeof fullStorySchema>;

export const storylineSchema = z.object({
  items: z
    .array(
      listedStorySchema.pick({
        id: true,
        title: true,
        openedAt: true,
        updatedAt: true,
        publishers: true,
        status: true,
        articleCount: true,
      }),
    )
    .describe('The earliest first, the story itself among them.'),
  translating,
});

export type Storyline = z.infer<typeof storylineSchema>;

export const revisionSchema = storySchema
  .pick({ revision: true, status: true, title: true, languages: true, publishers: true })
  .extend({
    ...storySchema.pick({ mergedFrom: true, splitFrom: true, changes: true, backfill: true }).shape,
    time: timeSchema.describe('When it was published.'),
    articleCount: z.int(),
  });

export type Revision = z.infer<typeof revisionSchema>;

function pageOf<Item extends z.ZodType>(item: Item) {
  return z.object({
    items: z.array(item),
    next: z.string().nullable().describe('The `cursor` of the next page; null on the last.'),
  });
}

export interface Page<Item> {
  items: Item[];
  next: string | null;
}

export const storyPageSchema = pageOf(listedStorySchema).extend({
  total: z.int().describe('On all pages.'),
  translating,
  searchedBy: z.array(z.enum(['words', 'meaning'])).describe('Meaning is left out without the model.'),
  unencoded: z
    .int()
    .optional()
    .describe('In a search by meaning: the stories that only words can find so far.'),
});

export type StoryPage = z.infer<typeof storyPageSchema>;

export const revisionPageSchema = pageOf(revisionSchema);

export const alertPageSchema = pageOf(alertEventSchema).extend({ translating });

export const letterSchema = deadLetterSchema.omit({ value: true, truncated: true }).extend({
  id: z.string(),
  excerpt: z
    .string()
    .nullable()
    .describe("The record's start, without the logins and keys of its addresses."),
  resendable: z.boolean().describe('Whether it can be sent again.'),
});

export type Letter = z.infer<typeof letterSchema>;

export const letterListSchema = z.object({
  items: z.array(letterSchema),
  total: z.int().describe('`crosswire dead-letters` lists them all.'),
});

export type LetterList = z.infer<typeof letterListSchema>;

const storiesBy = z.record(z.string(), z.int());

export const overviewSchema = z.object({
  readers: z.array(languageSchema).describe('The languages that titles and summaries are made for.'),
  stories: z.int(),
  languages: storiesBy.describe('How many stories each language has.'),
  countries: storiesBy.describe('How many stories the feeds of each country have.'),
  caughtUp: z.boolean().describe('False while the read model is being built, or cannot follow the stream.'),
  needsToken: z.boolean().describe('Whether this request needed a token to read.'),
  mayChange: z.boolean().describe('Whether its token or session allows changes.'),
  signedIn: z.boolean().describe("Whether it carried a browser's session."),
});

export type Overview = z.infer<typeof overviewSchema>;

export const refusalSchema = z.object({
  error: z.string().describe('The cause, in plain words.'),
  fields: z.record(z.string(), z.string()).optional().describe('What is wrong with each parameter or field.'),
});

export const sideComparisonSchema = z.object({
  by: z.enum(['country', 'outlet']),
  story: storySchema
    .extend({ articles: z.array(partArticleSchema) })
    .optional()
    .describe(
      'Made of the compared articles alone; its claims have `sides`. Absent with fewer than two sides.',
    ),
  leftOut: z.object({
    sides: z.array(z.string()).describe('Those past the limit, which have the fewest articles.'),
    articles: z.int().describe('All that were not compared.'),
    sideless: z.int().describe('Those of them whose country or outlet is not known.'),
  }),
  translating,
});

export type SideComparison = z.infer<typeof sideComparisonSchema>;

export const sentListSchema = z.object({
  items: z.array(z.object({ id: z.string(), schedule: z.string(), time: timeSchema, stories: z.int() })),
  next: z.null(),
  schedules: z.array(z.string()).describe('The names of those that are set.'),
});

export type SentList = z.infer<typeof sentListSchema>;

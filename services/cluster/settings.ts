import { z } from 'zod';
import { duration } from '../../libs/platform/settings/index.ts';

/** The index of open articles can number 67 million. */
export const MOST_OPEN_ARTICLES = 60_000_000;

export const clusterSettings = {
  stories: z
    .strictObject({
      closeAfter: duration
        .refine((milliseconds) => milliseconds >= 3_600_000, 'expected at least 1h')
        .prefault('72h')
        .describe("How long a story stays open without a new article, by the articles' dates."),
      maxOpenArticles: z
        .int()
        .min(100)
        .max(MOST_OPEN_ARTICLES)
        .optional()
        .describe(
          'Past this many articles in open stories, the oldest small stories close early. Unless set, 1.5 million for each GB of memory.',
        ),
    })
    .prefault({}),
};

export type ClusterSettings = z.infer<z.ZodObject<typeof clusterSettings>>;

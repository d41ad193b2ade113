import { z } from 'zod';
import { duration } from '../../libs/platform/settings/index.ts';

export const clusterSettings = {
  stories: z
    .strictObject({
      closeAfter: duration
        .refine((milliseconds) => milliseconds >= 3_600_000, 'expected at least 1h')
        .prefault('72h')
        .describe("How long a story stays open without a new article, by the articles' dates."),
    })
    .prefault({}),
};

export type ClusterSettings = z.infer<z.ZodObject<typeof clusterSettings>>;

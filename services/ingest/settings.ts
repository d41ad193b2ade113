import { z } from 'zod';
import { duration, type Limits, positiveDuration } from '../../libs/platform/settings/index.ts';

export const ingestSettings = {
  polling: z
    .strictObject({
      shortest: positiveDuration.prefault('2m').describe('The shortest that an interval adapts to.'),
      longest: positiveDuration
        .prefault('1h')
        .describe('The longest that an interval adapts or backs off to.'),
      longestRetryAfter: positiveDuration
        .prefault('12h')
        .describe('The longest `Retry-After` that is obeyed.'),
      hostGap: duration.prefault('100ms').describe('The least time between two polls of one host.'),
      concurrency: z.int().positive().default(500).describe('The most polls under way at once.'),
      contact: z
        .string()
        .regex(/^[!-~]+$/, 'expected a web or e-mail address, in ASCII')
        .optional()
        .describe('A web or e-mail address for the User-Agent, at which outlets can reach you.'),
    })
    .refine(({ shortest, longest }) => shortest <= longest, 'shortest may not be more than longest')
    .prefault({}),
  fullText: z
    .strictObject({
      enabled: z.boolean().default(true).describe("Whether each article's page is fetched for its text."),
      hostGap: duration.prefault('250ms').describe('The least time between two page requests to one host.'),
      backlog: z
        .int()
        .positive()
        .default(200)
        .describe("The most pages that wait for one feed. Past it, older articles keep the feed's text."),
    })
    .prefault({}),
};

export type IngestSettings = z.infer<z.ZodObject<typeof ingestSettings>> & { limits: Limits };

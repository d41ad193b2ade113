import { z } from 'zod';
import { muteSchema, NEWS_TOPICS } from '../../../libs/events/index.ts';

/** One outlet's report is no news yet, and two may be an agency and its customer. */
export const DEFAULT_PUBLISHERS = 3;

const oneLine = (longest: number) =>
  z
    .string()
    .trim()
    .max(longest, `expected at most ${longest} characters`)
    .regex(/[\p{L}\p{N}]/u, 'expected a letter or a digit')
    .refine((text) => !/[\p{Cc}\p{Cs}\u2028\u2029]/u.test(text), 'expected one line of text');

/** A watch as a user gives it. */
export const watchDraftSchema = z.strictObject({
  name: oneLine(80).describe('Names that differ only by letter case are one.'),
  query: z.string().trim().describe('As `q` takes it. A watch goes by words and names, never by meaning.'),
  alerts: z
    .strictObject({
      to: z
        .array(z.string())
        .default([])
        .describe('The names of destinations. The page and the `alerts` topic get every alert.'),
      minPublishers: z.int().positive().default(DEFAULT_PUBLISHERS),
    })
    .nullish()
    .describe('Without it, the watch does not alert.'),
});

export type WatchDraft = z.infer<typeof watchDraftSchema>;

export const muteDraftSchema = z
  .strictObject({
    of: z.enum(muteSchema.shape.of.options, { error: 'expected topic, entity or outlet' }),
    value: oneLine(200).describe(muteSchema.shape.value.description ?? ''),
  })
  .refine(({ of, value }) => of !== 'topic' || NEWS_TOPICS.some((topic) => topic === value.toLowerCase()), {
    path: ['value'],
    error: `expected one of ${NEWS_TOPICS.join(', ')}`,
  });

const spelling = oneLine(100);

/** What a user says about a name. It is added to what they have said before. */
export const nameDraftSchema = z.strictObject({
  name: spelling.describe("An entity's id or one of its spellings, or else a new name."),
  spellings: z
    .array(spelling)
    .max(100)
    .default([])
    .describe("Further ways to write it. Another entity's full name makes the two one."),
  not: z.array(spelling).max(100).default([]).describe('What is wrongly taken for it.'),
  rename: spelling.optional().describe('What to call it.'),
});

export type NameDraft = z.infer<typeof nameDraftSchema>;

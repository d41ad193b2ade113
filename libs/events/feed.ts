import { z } from 'zod';
import { timeSchema } from './fields.ts';

const feedSettingsSchema = z.object({
  name: z.string().optional().describe("The outlet's name; else the feed's title stands in."),
  publisher: z.string().optional().describe('Who owns the outlet. Its feeds count as one publisher.'),
  country: z.string().optional().describe('An ISO 3166 code.'),
  lang: z.string().optional().describe('The language to expect: a hint for detection.'),
  tags: z.array(z.string()).optional(),
  every: z.number().positive().optional().describe('Milliseconds between polls; else the interval adapts.'),
  encoding: z.string().optional().describe('Its encoding, where it declares none or a wrong one.'),
  timeZone: z.string().optional().describe('The zone of its dates that name none; else UTC.'),
});

/** What the operator says of a feed. */
export type FeedSettings = z.infer<typeof feedSettingsSchema>;

export const feedSchema = z.object({
  url: z.string().describe('An `http:`, `https:` or `file:` address, as it was named.'),
  ...feedSettingsSchema.shape,
  reach: z
    .array(z.string())
    .optional()
    .describe(
      'Set when fetched content named the feed: the only private addresses and ports that it may be on.',
    ),
  origin: z
    .enum(['added', 'named', 'bundled'])
    .describe('Added by a command, named by the configuration or a flag, or one of the default outlets.'),
  list: z.string().optional().describe('The address of the named list that holds it.'),
  named: feedSettingsSchema
    .optional()
    .describe('Of an added feed that the configuration or a flag names too: the settings last given there.'),
  added: timeSchema.optional().describe('When a command last added it. Adding it again has it polled.'),
  removed: z.boolean().optional().describe('Not polled. The record stays so that the feed does not return.'),
});

export type Feed = z.infer<typeof feedSchema>;

export const FEED_PROBLEMS = [
  'unreachable',
  'timeout',
  'blocked',
  'throttled',
  'missing',
  'gone',
  'server-error',
  'not-a-feed',
  'over-limit',
  'unsafe-address',
] as const;

export type FeedProblem = (typeof FEED_PROBLEMS)[number];

export const feedStatusSchema = z.object({
  url: z.string().describe("The feed's address, without its login and with its keys masked."),
  movedTo: z.string().optional().describe('Where it is polled, after a permanent redirect or a discovery.'),
  name: z.string().optional(),
  lang: z.string().optional().describe("The feed's setting, or else what it declares."),
  state: z.enum(['ok', 'failing', 'gone']),
  lastPoll: timeSchema,
  nextPoll: timeSchema.optional(),
  lastSuccess: timeSchema.optional(),
  lastNewItem: timeSchema.optional(),
  itemsPerDay: z.number().optional().describe('The recent rate of new items, once it can be told.'),
  failures: z.int().describe('Polls that have failed in a row.'),
  problem: z.enum(FEED_PROBLEMS).optional(),
  error: z.string().optional().describe('Why the last poll failed, in plain words.'),
});

export type FeedStatus = z.infer<typeof feedStatusSchema>;

/** Keys of `feeds` and `feed-status` are a host, a space and the feed's address; on the latter, a masked one. */
export function feedKey(url: string): string {
  return `${URL.parse(url)?.hostname || 'file'} ${url}`;
}

export function hostOfFeedKey(key: string): string {
  return key.slice(0, key.indexOf(' '));
}

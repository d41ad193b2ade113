import { z } from 'zod';
import { byteSize, duration } from './units.ts';

const count = z.int().positive();

export const limitsSchema = z.strictObject({
  feedSize: byteSize.prefault('20MB').describe('The largest feed, after decompression.'),
  feedItems: count.default(50_000).describe('The most items in one feed.'),
  feedDepth: count.default(200).describe('The deepest nesting in a feed.'),
  pageSize: byteSize.prefault('5MB').describe('The largest page, after decompression.'),
  requestTime: duration
    .prefault('30s')
    .describe('The longest that one request may take, redirects included.'),
  redirects: z.int().nonnegative().default(5).describe('The most redirects that one request follows.'),
  articleLength: count
    .default(200_000)
    .describe('The most characters in an article, title and text together.'),
  lineSize: byteSize.prefault('1MB').describe('The longest line of JSON Lines, or row of CSV.'),
  sheetSize: byteSize.prefault('100MB').describe('The largest spreadsheet, after decompression.'),
  watches: count.default(2000).describe('The most watches.'),
  mutes: count.default(1000).describe('The most mutes.'),
  names: count.default(2000).describe('The most names with corrections.'),
  configSize: byteSize
    .prefault('2MB')
    .describe('The largest configuration file. Only its variable can raise it.'),
});

/** What input may not exceed. A refusal names its setting, such as `limits.feedSize`. */
export type Limits = z.infer<typeof limitsSchema>;

export const defaultLimits: Limits = limitsSchema.parse({});

import { z } from 'zod';
import { language } from '../../libs/language/tags/settings.ts';
import { country } from '../../libs/platform/settings/index.ts';

const DAY = 86_400_000;

function commaSeparated(item: z.ZodType<string, string>) {
  return z
    .string()
    .transform((text) => text.split(',').map((each) => each.trim()))
    .pipe(z.array(item).max(50));
}

/** A time in milliseconds. A bare date stands for this far into its day, in UTC. */
export function moment(intoDay = 0) {
  return z.union(
    [
      z.iso.date().transform((date) => Date.parse(date) + intoDay),
      z.iso.datetime({ offset: true }).transform((time) => Date.parse(time)),
    ],
    {
      error:
        'expected a date with a year of four digits, such as 2030-01-31, or a time such as 2030-01-31T12:00:00Z',
    },
  );
}

export function limit(usual: number, most: number) {
  return z.coerce.number().int().min(1).max(most).default(usual).describe('The most items to give.');
}

export const pagingSchema = z.strictObject({
  limit: limit(50, 200),
  cursor: z
    .string()
    .regex(/^-?\d{1,15}(_\d{1,15})?$/, 'expected the `next` of an earlier page')
    .transform((cursor) => cursor.split('_').map(Number))
    .optional()
    .describe('The `next` of the page before.'),
});

export type Paging = z.infer<typeof pagingSchema>;

export const filterSchema = z.strictObject({
  q: z
    .string()
    .trim()
    .optional()
    .describe(
      'Words, a name or a description; "phrases", `OR`, `-`, and fields such as `entity:`, `place:` and `topic:`.',
    ),
  watch: z.string().optional().describe('Matched by the query of the watch of this name.'),
  routine: z
    .stringbool()
    .optional()
    .describe('`false` leaves out routine stories, unless the query has `is:routine`.'),
  muted: z.stringbool().optional().describe('`false` leaves out what is muted.'),
  by: z.enum(['both', 'words', 'meaning']).default('both').describe('How `q` is matched.'),
  lang: commaSeparated(language).optional().describe('Reported in any of these languages: `ar,fr`.'),
  notLang: commaSeparated(language).optional().describe('Reported in none of these languages.'),
  country: commaSeparated(country).optional().describe('Reported by a feed of any of these countries.'),
  since: moment().optional().describe('With an article of this date or time, or later.'),
  until: moment(DAY - 1)
    .optional()
    .describe('With an article of this date or time, or earlier.'),
  changedSince: moment().optional().describe('With a revision published after this time.'),
  newSince: moment().optional().describe('With its first revision published after this time.'),
  grownSince: moment().optional().describe('With an article added after this time.'),
  minPublishers: z.coerce.number().int().min(1).optional().describe('Independent publishers, at the least.'),
  minLanguages: z.coerce.number().int().min(1).optional().describe('Languages, at the least.'),
  status: z.enum(['open', 'closed']).optional().describe('Both, unless given.'),
  sort: z
    .enum(['top', 'latest', 'publishers'])
    .default('top')
    .describe('`top` goes by coverage and recency, and in a search by relevance.'),
});

export type Filter = z.infer<typeof filterSchema>;

export const EVERY_STORY: Filter = filterSchema.parse({});

function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** The days of a timeline. */
export function spanSchema(usual: number) {
  return z.strictObject({
    days: z.coerce
      .number()
      .int()
      .min(1)
      .max(366)
      .default(usual)
      .describe('How many days, up to the latest news.'),
    timeZone: z
      .string()
      .refine(isTimeZone, 'expected a time zone such as Asia/Tokyo')
      .default('UTC')
      .describe('In which the days begin.'),
  });
}

export const readerSchema = z.strictObject({
  reader: language.optional().describe("One of the readers' languages; the first unless given."),
});

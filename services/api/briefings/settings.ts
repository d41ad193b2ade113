import { z } from 'zod';
import { timeZone } from '../../../libs/platform/settings/index.ts';

export const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Ten fit on two pages. */
export const STORIES = { usual: 10, most: 50 };

export const namedZone = timeZone.refine(
  (zone) => !/[+-]\d/.test(zone) || zone.includes('/'),
  'expected a time zone by its name, such as Asia/Tokyo, which also knows its summer time',
);

/** UTC where Intl cannot name it. */
export function machineZone(): string {
  return namedZone.safeParse(new Intl.DateTimeFormat().resolvedOptions().timeZone).data ?? 'UTC';
}

const AN_HOUR = 'expected a time of day such as "07:00"';

const scheduleSchema = z.strictObject({
  name: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .default('briefing')
    .describe('What was sent is remembered under it. Each schedule needs its own.'),
  at: z
    .array(z.string(AN_HOUR).regex(/^(?:[01]?\d|2[0-3]):[0-5]\d$/, AN_HOUR))
    .min(1)
    .max(48)
    .default(['07:00'])
    .describe('The times of day.'),
  days: z.array(z.enum(DAYS)).min(1).optional().describe('Every day unless given.'),
  timeZone: namedZone.optional().describe("Such as `Europe/Paris`; the machine's unless given."),
  to: z.array(z.string()).default([]).describe('The names of its destinations. The page has it in any case.'),
  watches: z
    .array(z.string())
    .min(1)
    .max(100)
    .optional()
    .describe('Only these watches; else all, and the other news.'),
  stories: z
    .int()
    .min(1)
    .max(STORIES.most)
    .default(STORIES.usual)
    .describe('The most stories of the other news, or of a lone watch. One of several gets half as many.'),
});

export type Schedule = z.infer<typeof scheduleSchema>;

export const briefingsSetting = z
  .array(scheduleSchema)
  .default([])
  .describe('When briefings are sent, and where.');

/** What no single setting can tell: that schedules have names of their own, and name destinations that exist. */
export function checkSchedules(
  { briefings, destinations }: { briefings: Schedule[]; destinations: object },
  context: z.RefinementCtx,
): void {
  if (context.issues.length > 0) return;
  const known = Object.keys(destinations);
  briefings.forEach(({ name, to }, index) => {
    const complain = (key: string, message: string) =>
      context.addIssue({ code: 'custom', path: ['briefings', index, key], message });
    if (briefings.findIndex((other) => other.name === name) < index)
      complain('name', `an earlier schedule is named ${name} too; give each a name of its own`);
    for (const unknown of to.filter((destination) => !known.includes(destination)))
      complain('to', `no destination is named ${unknown}; there are: ${known.join(', ') || 'none'}`);
  });
}

import { z } from 'zod';
import { cloudEventSchema } from './cloud-event.ts';
import { languageSchema, quoteSchema, timeSchema } from './fields.ts';

/** In the order in which a section has them. */
export const BRIEFING_PARTS = ['new', 'changed', 'missed', 'disputed'] as const;

export type BriefingPart = (typeof BRIEFING_PARTS)[number];

export const briefedStorySchema = z.object({
  id: z.string(),
  part: z
    .enum(BRIEFING_PARTS)
    .describe(
      "`changed`: it was told before. `missed`: no reader's language has it. `disputed`: it is here for its figure.",
    ),
  link: z.string().describe("The story's page."),
  title: quoteSchema,
  topic: z.string().optional(),
  updatedAt: timeSchema.describe('The date of its latest article in the span.'),
  publishers: z.int().describe('By the end of the span.'),
  languages: z.array(languageSchema).describe('By the end of the span, that of the most articles first.'),
  added: z
    .object({ publishers: z.int(), articles: z.int(), languages: z.array(languageSchema) })
    .describe('What it gained in the span.'),
  quotes: z.array(quoteSchema).describe('What it says; for `changed`, what was first said in the span.'),
  elsewhere: quoteSchema.optional().describe("What the articles in the readers' languages lack."),
  figure: z
    .object({
      kind: z.enum(['revised', 'disputed']),
      values: z
        .array(z.object({ figure: z.string().describe('As written.'), quote: quoteSchema }))
        .describe('In the order that they were first reported.'),
    })
    .optional()
    .describe('One on which reports differ, with a value from the span.'),
});

export type BriefedStory = z.infer<typeof briefedStorySchema>;

const sectionSchema = z.object({
  watch: z.string().optional().describe("The watch's name. The last section has none, and the other news."),
  total: z.int().describe('Its stories with a report in the span, whether told here or not.'),
  stories: z.array(briefedStorySchema).describe('By part, then the largest first. None is in two sections.'),
});

export type BriefingSection = z.infer<typeof sectionSchema>;

export const briefingSchema = z.object({
  since: timeSchema,
  until: timeSchema,
  timeZone: z.string().describe('That in which its documents give times.'),
  reader: languageSchema,
  readers: z.array(languageSchema),
  link: z.string().describe('The page.'),
  sections: z.array(sectionSchema),
  notes: z.array(z.string()).describe('What the reader must know, such as that feeds were down.'),
});

export type Briefing = z.infer<typeof briefingSchema>;

export const briefingEventSchema = cloudEventSchema(['crosswire.briefing.made'], briefingSchema).extend({
  subject: z.string().describe('The name of its schedule.'),
});

export type BriefingEvent = z.infer<typeof briefingEventSchema>;

export const briefingRecordSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('start'), schedule: z.string(), time: timeSchema }),
  z.object({
    kind: z.literal('period'),
    event: briefingEventSchema,
    to: z.array(z.string()).describe('The names of destinations.'),
    coveredUntil: timeSchema.describe('Where the next begins: before its own end, if news was lacking.'),
  }),
]);

export type BriefingRecord = z.infer<typeof briefingRecordSchema>;

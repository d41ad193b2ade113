import { z } from 'zod';
import { cloudEventSchema } from './cloud-event.ts';
import { languageSchema, quoteSchema } from './fields.ts';

export const TRIGGERS = ['new-story', 'new-language', 'surge', 'figures-differ', 'blind-spot'] as const;

export type Trigger = (typeof TRIGGERS)[number];

export const FOLLOW_UPS = ['merge', 'split', 'figure'] as const;

export type FollowUp = (typeof FOLLOW_UPS)[number];

/** The tag of the demo's feeds and their articles. */
export const DEMO_TAG = 'crosswire-demo';

export const alertSchema = z.object({
  rule: z.string().describe('The name of the rule or the watch that fired.'),
  watch: z.literal(true).optional().describe('It is a watch that fired.'),
  on: z.enum(TRIGGERS).describe('What the rule watches for.'),
  storyId: z.string(),
  title: z.string().describe("The story's title, for the first reader language. Verbatim."),
  quote: quoteSchema.describe('The title with its language, source and translations.'),
  summary: z.array(quoteSchema).optional().describe('For the first reader language. Long quotes are cut.'),
  reason: z.string().describe('Why the rule fired, in English.'),
  matched: z
    .string()
    .optional()
    .describe("The parts of the rule's query and filters that the story has. `reason` ends with them."),
  followUp: z
    .object({ kind: z.enum(FOLLOW_UPS), of: z.string().describe('The id of the alert that it follows.') })
    .optional()
    .describe('Only for a rule that asks for `followUps`.'),
  language: languageSchema.optional().describe('For `new-language`: the language that joined.'),
  languages: z.array(languageSchema),
  publishers: z.int(),
  link: z.string().describe("The story's page."),
  backfill: z
    .boolean()
    .describe(
      'Replayed or old articles alone caused it. Destinations get it once its story has a fresh report.',
    ),
  late: z
    .boolean()
    .optional()
    .describe('True if its news was over an hour old when it was passed on. `reason` then says so too.'),
  demo: z
    .boolean()
    .optional()
    .describe("True if its story has the demo's fictional articles, so that it goes to no destination."),
});

export type Alert = z.infer<typeof alertSchema>;

export const alertEventSchema = cloudEventSchema(['crosswire.alert.fired'], alertSchema);

export type AlertEvent = z.infer<typeof alertEventSchema>;

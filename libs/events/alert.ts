import { z } from 'zod';
import { cloudEventSchema } from './cloud-event.ts';
import { languageSchema } from './fields.ts';
import { quoteSchema } from './quote.ts';

export const TRIGGERS = ['new-story', 'new-language', 'surge', 'figures-differ', 'blind-spot'] as const;

export type Trigger = (typeof TRIGGERS)[number];

export const alertSchema = z.object({
  rule: z.string().describe('The name of the rule that fired.'),
  on: z.enum(TRIGGERS).describe('What the rule watches for.'),
  storyId: z.string(),
  title: z.string().describe("The story's title, for the first reader language. Verbatim."),
  quote: quoteSchema.describe('The title with its language, source and translations.'),
  reason: z.string().describe('Why the rule fired, in a sentence of English.'),
  language: languageSchema.optional().describe('For `new-language`: the language that joined.'),
  languages: z.array(languageSchema),
  publishers: z.int(),
  link: z.string().describe("The story's page."),
  backfill: z.boolean().describe('Replayed or old articles alone caused it, so it goes to no destination.'),
});

export type Alert = z.infer<typeof alertSchema>;

export const alertEventSchema = cloudEventSchema(['crosswire.alert.fired'], alertSchema);

export type AlertEvent = z.infer<typeof alertEventSchema>;

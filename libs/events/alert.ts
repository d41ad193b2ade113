import { z } from 'zod';
import { cloudEventSchema } from './cloud-event.ts';
import { languageSchema } from './fields.ts';

export const alertSchema = z.object({
  rule: z.string().describe('The name of the rule that fired.'),
  storyId: z.string(),
  title: z.string().describe("The story's title, for the first reader language."),
  languages: z.array(languageSchema),
  publishers: z.int(),
  link: z.string().describe('Where to read more.'),
  backfill: z.boolean().describe('Replayed or old articles alone caused it, so it goes to no destination.'),
});

export type Alert = z.infer<typeof alertSchema>;

export const alertEventSchema = cloudEventSchema(['crosswire.alert.fired'], alertSchema);

export type AlertEvent = z.infer<typeof alertEventSchema>;

import { z } from 'zod';
import { timeSchema } from './fields.ts';

export const deadLetterSchema = z.object({
  stage: z.string().describe('The stage that could not handle the record.'),
  cause: z.string(),
  time: timeSchema,
  origin: z.object({ topic: z.string(), partition: z.int(), offset: z.string() }),
  key: z.string().nullable(),
  value: z.string().nullable().describe('The record, as text.'),
  truncated: z
    .boolean()
    .describe('The record was too long to repeat. A public topic still has the whole of it.'),
});

export type DeadLetter = z.infer<typeof deadLetterSchema>;

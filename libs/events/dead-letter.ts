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
  resendable: z
    .boolean()
    .optional()
    .describe('Whether `crosswire dead-letters resend` can have it tried again.'),
});

export type DeadLetter = z.infer<typeof deadLetterSchema>;

export const resentSchema = deadLetterSchema.pick({ stage: true, origin: true, key: true, value: true });

/** A dead letter on its way back to the task that set it aside. */
export type Resent = z.infer<typeof resentSchema>;

/** Keys of `resent` are the partition of the letter's origin, a slash, and the letter's id. */
export function resentKey(partition: number, letterId: string): string {
  return `${partition}/${letterId}`;
}

import { z } from 'zod';
import { timeSchema } from './fields.ts';

export const watchSchema = z.object({
  name: z.string(),
  query: z.string(),
  saved: timeSchema.describe(
    'When it got this query, or began to alert. What matched before does not alert.',
  ),
  alerts: z
    .object({
      to: z.array(z.string()).describe('The names of destinations. The `alerts` topic gets every alert.'),
      minPublishers: z.int().positive(),
    })
    .optional()
    .describe('Absent if it does not alert.'),
});

/** A saved query. */
export type SavedWatch = z.infer<typeof watchSchema>;

export const muteSchema = z.object({
  of: z.enum(['topic', 'entity', 'outlet']),
  value: z.string().describe('A topic, a name in any script, or an outlet as articles give their `source`.'),
});

/** What is hidden from the page, alerts and briefings. */
export type Mute = z.infer<typeof muteSchema>;

export const nameCorrectionSchema = z.object({
  id: z.string().describe("The entity's."),
  name: z.string(),
  spellings: z.array(z.string()).describe('Further ways to write it.'),
  not: z.array(z.string()).describe('Spellings that were wrongly taken for it.'),
});

/** What a user has said about a name. */
export type NameCorrection = z.infer<typeof nameCorrectionSchema>;

export const deskEntrySchema = z.discriminatedUnion('kind', [
  watchSchema.extend({ kind: z.literal('watch') }),
  muteSchema.extend({ kind: z.literal('mute') }),
  nameCorrectionSchema.extend({ kind: z.literal('name') }),
]);

export type DeskEntry = z.infer<typeof deskEntrySchema>;

/** Names that differ only by letter case are one. */
export function watchKey(name: string): string {
  return `watch/${name.normalize('NFC').toLowerCase()}`;
}

export function nameKey(id: string): string {
  return `name/${id}`;
}

export function muteKey({ of, value }: Mute): string {
  return `mute/${of}/${value.normalize('NFC').toLowerCase()}`;
}

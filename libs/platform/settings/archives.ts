import { getEncoding } from 'encoding-sniffer/sniffer';
import { z } from 'zod';
import { timeZone } from './time-zone.ts';

/** The library falls back to its default for a name that it does not know. */
function isEncoding(label: string): boolean {
  const named = (defaultEncoding: string) =>
    getEncoding(new Uint8Array(), { userEncoding: label, defaultEncoding });
  return named('utf-8') === named('windows-1252');
}

export const encoding = z
  .string()
  .refine(isEncoding, 'expected the name of an encoding, such as windows-1252 or shift_jis');

export const archiveSettings = {
  dateOrder: z
    .enum(['day-first', 'month-first'])
    .optional()
    .describe('How to read a date such as 01/02/2024 in an archive whose other dates do not show it.'),
  timeZone: timeZone.optional().describe('The zone of dates in archives that name none; else UTC.'),
  encoding: encoding
    .optional()
    .describe('The encoding of archives that are not UTF-8 and have no byte-order mark.'),
};

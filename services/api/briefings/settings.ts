import { z } from 'zod';
import { timeZone } from '../../../libs/platform/settings/index.ts';

export const DAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;

/** Ten fit on two pages. */
export const STORIES = { usual: 10, most: 50 };

export const namedZone = timeZone.refine(
  (zone) => !/[+-]\d/.test(zone) || zone.includes('/'),
  'expected a time zone by its name, such as Asia/Tokyo, which also knows its summer time',
);

export function machineZone(): string {
  // A machine that is set to a zone which Intl lacks keeps UTC.
  return (
    namedZone
      .safeParse(new Intl.DateTimeFormat().resolvedOptions().timeZone)
      .data?.replace('Etc/Unknown', 'UTC') ?? 'UTC'
  );
}

export const storyCount = z.coerce.number().int().min(1).max(STORIES.most).default(STORIES.usual);

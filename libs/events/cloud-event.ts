import { z } from 'zod';
import { timeSchema, toTime } from './fields.ts';

/** The size that CloudEvents asks every intermediary to carry. */
export const MAX_EVENT_BYTES = 64 * 1024;

/** By this, CloudEvents' libraries know an event in structured JSON. */
export const CLOUD_EVENT_TYPE = 'application/cloudevents+json';

/** A CloudEvents 1.0 event in structured JSON. */
export function cloudEventSchema<const Type extends string, Data extends z.ZodType>(
  types: Type[],
  data: Data,
) {
  return z.object({
    specversion: z.literal('1.0'),
    id: z.string().describe('Derived from what the event reports, so a repeat has the same id.'),
    source: z.string(),
    type: z.enum(types),
    subject: z.string().describe('The id of the story.'),
    time: timeSchema.describe('When the event was made, by the wall clock.'),
    datacontenttype: z.literal('application/json'),
    data,
  });
}

/** The attributes that all our events have. */
export function envelope(id: string, storyId: string, now: number) {
  return {
    specversion: '1.0',
    id,
    source: 'urn:crosswire',
    subject: storyId,
    time: toTime(now),
    datacontenttype: 'application/json',
  } as const;
}

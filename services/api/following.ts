import { z } from 'zod';
import { entitySchema, muteSchema, watchSchema } from '../../libs/events/index.ts';
import { listedStorySchema } from './shapes.ts';

const count = z.int().describe('Of stories.');
const counted = z.array(z.object({ value: z.string(), count }));

export const facetsSchema = z
  .object({
    total: count,
    topics: counted,
    countries: counted.describe('Those that the stories concern, as `place:` takes them.'),
    entities: z.array(entitySchema.omit({ spellings: true }).extend({ count })),
    languages: counted,
    tags: counted,
  })
  .describe('Each list has the commonest first.');

export type Facets = z.infer<typeof facetsSchema>;

export const timelineSchema = z
  .array(
    z.object({ date: z.iso.date(), stories: z.int().describe('Those whose first article is of this day.') }),
  )
  .describe('Every day, up to the last that the store has news of.');

export type Timeline = z.infer<typeof timelineSchema>;

export const countedEntitySchema = entitySchema.extend({
  spellings: z.array(z.string()).describe('As the articles write it.'),
  count,
});

export type CountedEntity = z.infer<typeof countedEntitySchema>;

export const entityListSchema = z.object({ items: z.array(countedEntitySchema), next: z.null() });

export const fullEntitySchema = countedEntitySchema.extend({
  query: z.string().describe('The `q` of its stories.'),
  timeline: timelineSchema,
});

export type FullEntity = z.infer<typeof fullEntitySchema>;

export const listedWatchSchema = watchSchema.extend({
  feed: z.string().describe('The address of its Atom feed.'),
  total: z
    .int()
    .optional()
    .describe('Its stories, but for routine and muted ones. In a list, only with `since`.'),
  new: z.int().optional().describe('Those of them that began after `since`.'),
  grown: z.int().optional().describe('Those that gained an article after `since`, the new ones included.'),
});

export type ListedWatch = z.infer<typeof listedWatchSchema>;

export const fullWatchSchema = listedWatchSchema.extend({ total: z.int(), timeline: timelineSchema });

export type FullWatch = z.infer<typeof fullWatchSchema>;

export const watchListSchema = z.object({
  items: z.array(listedWatchSchema),
  next: z.null(),
  destinations: z.array(z.string()).describe('The names that `alerts.to` may have.'),
});

export type WatchList = z.infer<typeof watchListSchema>;

export const previewSchema = z.object({
  total: z.int().describe('The stories with an article of those days, but for routine and muted ones.'),
  alerts: z.int().describe('Those of them that have `minPublishers`, and so would have alerted.'),
  timeline: timelineSchema,
  items: z.array(listedStorySchema).describe('The best ranked of them.'),
});

export type Preview = z.infer<typeof previewSchema>;

export const muteListSchema = z.object({ items: z.array(muteSchema), next: z.null() });

export type MuteList = z.infer<typeof muteListSchema>;

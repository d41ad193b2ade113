import { z } from 'zod';

/** The top level of IPTC Media Topics, with some joined. */
export const NEWS_TOPICS = [
  'politics',
  'conflict',
  'economy',
  'crime',
  'disaster',
  'environment',
  'health',
  'science',
  'society',
  'culture',
  'sport',
  'weather',
  'lifestyle',
] as const;

export type NewsTopic = (typeof NEWS_TOPICS)[number];

export const entitySchema = z.object({
  id: z.string().describe('The same in every story and script.'),
  name: z.string().describe("In the first reader's script, where such a spelling is known."),
  spellings: z.array(z.string()).describe("As this story's articles write it."),
});

/** A person or an organisation. */
export type Entity = z.infer<typeof entitySchema>;

export const aboutSchema = z.object({
  topic: z
    .enum(NEWS_TOPICS)
    .optional()
    .describe('Absent only where there are no fitting vectors, and the words do not tell.'),
  routine: z.boolean().describe('Published on schedule, or no news: horoscopes, forecasts, daily prices.'),
  countries: z
    .array(z.string())
    .describe('ISO 3166, the main one first: what it concerns, not where its outlets are.'),
  entities: z.array(entitySchema).describe('Its people and organisations, the most named first.'),
});

export type About = z.infer<typeof aboutSchema>;

import { z } from 'zod';
import { alertEventSchema } from './alert.ts';
import { articleSchema } from './article.ts';
import { assignmentSchema, commandSchema, forgetSchema } from './assignment.ts';
import { briefingRecordSchema } from './briefing.ts';
import { CLOUD_EVENT_TYPE } from './cloud-event.ts';
import { deadLetterSchema, resentSchema } from './dead-letter.ts';
import { deskEntrySchema } from './desk.ts';
import { embeddedSchema, reencodeSchema } from './embedded.ts';
import { feedSchema, feedStatusSchema, hostOfFeedKey } from './feed.ts';
import { storyEventSchema } from './story.ts';
import { storyOfPart, storyPartSchema } from './story-part.ts';

/**
 * How long a topic's records stay:
 * - `until-consumed`: work on its way from one stage to the next;
 * - `for-a-time`: history, for as long as the retention setting says;
 * - `latest-by-key`: a table, whose keys are removed by a null value.
 */
export type Keeping = 'until-consumed' | 'for-a-time' | 'latest-by-key';

/** A named stream of JSON records under text keys. The records of one key keep their order. */
export interface Topic<T = unknown> {
  /** Without the prefix. */
  readonly name: string;
  readonly description: string;
  readonly schema: z.ZodType<T>;
  readonly keep: Keeping;
  /** A public topic's records are a contract with outside programs. */
  readonly public: boolean;
  /** The `content-type` header of its records on Kafka. */
  readonly contentType?: string;
  /** Its keys and values may hold a login, so a dead letter repeats neither. */
  readonly holdsSecrets?: boolean;
  /** One partition, so that all its records have one order. */
  readonly ordered?: boolean;
  /** The part of a key that picks the partition, where that is not the whole key. */
  readonly partitionKey?: (key: string) => string;
  /** The partition itself, where a key names it. */
  readonly partitionOf?: (key: string) => number;
}

export function defineTopic<T>(topic: Topic<T>): Topic<T> {
  return topic;
}

/** In the order of the pipeline. A store keeps records for no other reader. */
export const STAGES = ['ingest', 'embed', 'cluster', 'summarizer', 'alerter'] as const;

export const topics = {
  feeds: defineTopic({
    name: 'feeds',
    description: 'The feed list. One task polls all the feeds of a host, so that pacing is local.',
    schema: feedSchema.nullable(),
    holdsSecrets: true,
    keep: 'latest-by-key',
    public: false,
    partitionKey: hostOfFeedKey,
  }),
  feedStatus: defineTopic({
    name: 'feed-status',
    description: "Each feed's health.",
    schema: feedStatusSchema.nullable(),
    keep: 'latest-by-key',
    public: false,
    partitionKey: hostOfFeedKey,
  }),
  access: defineTopic({
    name: 'access',
    description: "The API's token, and the sessions that were signed out. It is as secret as the token.",
    schema: z.union([z.object({ token: z.string().min(16) }), z.object({ ended: z.string() })]).nullable(),
    keep: 'latest-by-key',
    public: false,
    ordered: true,
  }),
  desk: defineTopic({
    name: 'desk',
    description: 'Watches, mutes and corrections of names.',
    schema: deskEntrySchema.nullable(),
    keep: 'latest-by-key',
    public: false,
    ordered: true,
  }),
  articles: defineTopic({
    name: 'articles',
    description: 'Articles to be grouped, keyed by id or not at all. Any producer may write here.',
    schema: articleSchema,
    keep: 'for-a-time',
    public: true,
  }),
  reencode: defineTopic({
    name: 'reencode',
    description: 'Articles of open stories that lack vectors of the current encoder, by article id.',
    schema: reencodeSchema,
    keep: 'until-consumed',
    public: false,
  }),
  embedded: defineTopic({
    name: 'embedded',
    description: 'Articles with their language and vectors. Their order decides the stories.',
    schema: embeddedSchema,
    keep: 'until-consumed',
    public: false,
    ordered: true,
  }),
  commands: defineTopic({
    name: 'commands',
    description: "An analyst's merges and moves, and the stories to forget.",
    schema: z.discriminatedUnion('kind', [...commandSchema.options, forgetSchema]),
    keep: 'until-consumed',
    public: false,
    ordered: true,
  }),
  assignments: defineTopic({
    name: 'assignments',
    description: 'Which articles each story has, and when it splits, merges or closes, by story id.',
    schema: assignmentSchema,
    keep: 'until-consumed',
    public: false,
  }),
  storyParts: defineTopic({
    name: 'story-parts',
    description: 'Each story whole, a record for each article and claim, committed with its event.',
    schema: storyPartSchema.nullable(),
    keep: 'latest-by-key',
    public: false,
    partitionKey: storyOfPart,
  }),
  summaries: defineTopic({
    name: 'summaries',
    description: 'Every revision of every story, by story id.',
    schema: storyEventSchema,
    contentType: CLOUD_EVENT_TYPE,
    keep: 'for-a-time',
    public: true,
  }),
  alerts: defineTopic({
    name: 'alerts',
    description: 'Every alert that fired, by story id.',
    schema: alertEventSchema,
    contentType: CLOUD_EVENT_TYPE,
    keep: 'for-a-time',
    public: true,
  }),
  briefings: defineTopic({
    name: 'briefings',
    description: "When each schedule began, and its latest briefings under their periods' keys.",
    schema: briefingRecordSchema.nullable(),
    keep: 'latest-by-key',
    public: false,
    ordered: true,
  }),
  deadLetters: defineTopic({
    name: 'dead-letters',
    description: 'Records that could not be handled, each with its cause and origin.',
    schema: deadLetterSchema,
    keep: 'for-a-time',
    public: true,
  }),
  resent: defineTopic({
    name: 'resent',
    description: 'Dead letters that were sent again. Every stage reads it, and takes its own.',
    schema: resentSchema,
    keep: 'for-a-time',
    public: false,
    partitionOf: (key) => Number.parseInt(key, 10),
  }),
} as const;

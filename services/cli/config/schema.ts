import { z } from 'zod';
import { encoderSettings } from '../../../libs/encoder/settings.ts';
import { feedListSettings } from '../../../libs/feed-list/settings.ts';
import { methodSettings } from '../../../libs/methods/settings.ts';
import { parametersSettings } from '../../../libs/parameters/index.ts';
import {
  archiveSettings,
  duration,
  kafkaSettings,
  language,
  limitsSchema,
} from '../../../libs/settings/index.ts';
import { LOG_LEVELS } from '../../../libs/telemetry/index.ts';
import { translateSettings } from '../../../libs/translate/settings.ts';
import { clusterSettings } from '../../cluster/index.ts';
import { ingestSettings } from '../../ingest/settings.ts';
import { summarizerSettings } from '../../summarizer/settings.ts';

export const DEFAULT_DATA = '.crosswire';

/** Every setting. Defaults, checks, variable names and the reference page all come from here. */
export const settingsSchema = z.strictObject({
  languages: z
    .array(language)
    .min(1)
    .transform((tags) => [...new Set(tags)])
    .prefault(['en'])
    .describe("The readers' languages. Each story has a title and a summary for each."),
  data: z.string().min(1).optional().describe(`The folder of the store; \`${DEFAULT_DATA}\` unless given.`),
  host: z.string().min(1).default('127.0.0.1').describe('The address that `run` listens on.'),
  port: z
    .int()
    .min(0)
    .max(65_535)
    .default(8470)
    .describe('The port that `run` listens on; 0 takes a free one.'),
  retention: duration
    .prefault('30d')
    .describe('How long articles, events and dead letters stay on their topics.'),
  ...summarizerSettings,
  ...encoderSettings,
  ...clusterSettings,
  ...parametersSettings,
  ...kafkaSettings,
  ...methodSettings,
  ...translateSettings,
  ...archiveSettings,
  ...feedListSettings,
  ...ingestSettings,
  limits: limitsSchema.prefault({}),
  log: z
    .strictObject({
      level: z.enum(LOG_LEVELS).default('info').describe('The least that is logged.'),
      format: z
        .enum(['auto', 'text', 'json'])
        .default('auto')
        .describe('With `auto`, `run` logs JSON when standard error is not a terminal.'),
    })
    .prefault({}),
});

export type Settings = z.infer<typeof settingsSchema>;

import { z } from 'zod';
import { methodSettings } from '../../../libs/lab/thesis/settings.ts';
import { language } from '../../../libs/language/tags/settings.ts';
import { encoderSettings } from '../../../libs/models/encoder/settings.ts';
import { translateSettings } from '../../../libs/models/translators/settings.ts';
import {
  archiveSettings,
  duration,
  kafkaSettings,
  limitsSchema,
} from '../../../libs/platform/settings/index.ts';
import { LOG_LEVELS } from '../../../libs/platform/telemetry/index.ts';
import { feedListSettings } from '../../../libs/sources/feed-list/settings.ts';
import { alerterSettings, checkRules } from '../../alerter/settings.ts';
import { apiSettings, briefingSettings, checkSchedules } from '../../api/settings.ts';
import { clusterSettings } from '../../cluster/settings.ts';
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
  publicUrl: z
    .url({ protocol: /^https?$/, error: 'expected an address such as https://news.example.org' })
    .refine(
      (url) => /^https?:\/\/[^/?#@]+\/?$/i.test(url),
      'expected no path: the page needs a host of its own',
    )
    .transform((url) => new URL(url).origin)
    .optional()
    .describe(
      'Where people reach the page, for links and the Host check. The default is where `run` listens.',
    ),
  ...apiSettings,
  stuckAfter: duration
    .prefault('15m')
    .describe('How long one step of a stage may take before `/healthz` fails.'),
  hangsAfter: duration
    .refine((milliseconds) => milliseconds >= 1000, 'expected at least 1s')
    .prefault('30s')
    .describe(
      'How much processor time one record or story may take without progress, before it is set aside.',
    ),
  retention: duration
    .prefault('30d')
    .describe('How long articles, events and dead letters stay on their topics.'),
  ...summarizerSettings,
  ...encoderSettings,
  ...clusterSettings,
  parameters: z
    .string()
    .min(1)
    .optional()
    .describe('A file made by `crosswire calibrate`, to use in place of the shipped one.'),
  ...kafkaSettings,
  ...methodSettings,
  ...translateSettings,
  ...archiveSettings,
  ...feedListSettings,
  ...ingestSettings,
  ...alerterSettings,
  ...briefingSettings,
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

/** The same, with the checks that span settings. */
export const checkedSettings = settingsSchema.superRefine(checkRules).superRefine(checkSchedules);

export type Settings = z.infer<typeof settingsSchema>;

/** Where people reach the page: the setting, or else where `run` listens. */
export function publicUrlOf({ publicUrl, host, port }: Settings): string {
  if (publicUrl) return publicUrl;
  const name = ['0.0.0.0', '::'].includes(host) ? '127.0.0.1' : host;
  return `http://${name.includes(':') ? `[${name}]` : name}:${port}`;
}

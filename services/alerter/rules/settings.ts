import { z } from 'zod';
import { FOLLOW_UPS, TRIGGERS, type Trigger } from '../../../libs/events/index.ts';
import { language } from '../../../libs/language/tags/settings.ts';
import { parseQuery } from '../../../libs/news/queries/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { duration } from '../../../libs/platform/settings/index.ts';

/** Chosen from how often each rule fires on real headlines; see docs/quality.md. */
const MIN_PUBLISHERS: Record<Trigger, number> = {
  'new-story': 3,
  'new-language': 1,
  surge: 6,
  'figures-differ': 1,
  'blind-spot': 8,
};
const SURGE_WITHIN = duration.parse('2h');
const BLIND_SPOT_WAIT = duration.parse('6h');
const MIN_SIMILARITY = 0.45;

const text = z.string().trim().min(1);
const query = text.superRefine((written, context) => {
  try {
    parseQuery(written);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    context.addIssue({ code: 'custom', message: error.message });
  }
});
const anyOf = <T extends z.ZodType>(item: T) => z.array(item).min(1).optional();
const publisherDefaults = TRIGGERS.map((on) => `${MIN_PUBLISHERS[on]} for \`${on}\``).join(', ');

const writtenRule = z.strictObject({
  name: text.max(100).optional().describe('It fires once for a story under this name. The default is `on`.'),
  on: z.enum(TRIGGERS).default('new-story').describe('What the rule watches for.'),
  to: z
    .array(text)
    .default([])
    .describe('The names of its destinations. The `alerts` topic gets every alert.'),
  minPublishers: z
    .int()
    .positive()
    .optional()
    .describe(`The fewest independent publishers. The default is ${publisherDefaults}.`),
  within: duration.optional().describe('For `surge`: the time in which they must report. The default is 2h.'),
  wait: duration.optional().describe('For `blind-spot`: how long your languages get. The default is 6h.'),
  query: query.optional().describe('Only stories that match this query, such as `place:IR -topic:sport`.'),
  languages: anyOf(language).describe('Only stories with an article in one of these languages.'),
  countries: anyOf(text).describe('Only stories with an article from a feed in one of these countries.'),
  tags: anyOf(text).describe('Only stories with an article from a feed with one of these tags.'),
  keywords: anyOf(text.regex(/[\p{L}\p{N}]/u, 'expected a word')).describe(
    'Only stories with one of these words or phrases in a headline or the summary.',
  ),
  about: text
    .optional()
    .describe('Only stories whose headlines mean something close to this, in any language.'),
  minSimilarity: z
    .number()
    .min(0)
    .max(1)
    .optional()
    .describe(`For \`about\`: how close, as a cosine. The default is ${MIN_SIMILARITY}.`),
  routine: z.boolean().default(false).describe('Also routine stories, such as horoscopes and daily prices.'),
  holdBack: z
    .boolean()
    .optional()
    .describe('For `new-story`: `false` alerts at once for a story that may be a repeat or a mix of events.'),
  followUps: z
    .array(z.enum(FOLLOW_UPS))
    .default([])
    .describe('What to tell of a story after it has fired: a `merge`, a `split`, a changed `figure`.'),
});

export const ruleSchema = writtenRule
  .superRefine((rule, context) => {
    const needs = (key: keyof typeof rule, met: boolean, what: string) => {
      if (rule[key] === undefined || met) return;
      context.addIssue({ code: 'custom', path: [key], message: `only a rule with ${what} takes this` });
    };
    needs('within', rule.on === 'surge', '"on: surge"');
    needs('wait', rule.on === 'blind-spot', '"on: blind-spot"');
    needs('holdBack', rule.on === 'new-story', '"on: new-story"');
    needs('minSimilarity', rule.about !== undefined, '"about"');
  })
  .transform((rule) => ({
    ...rule,
    name: rule.name ?? rule.on,
    to: [...new Set(rule.to)],
    holdBack: rule.holdBack ?? true,
    followUps: [...new Set(rule.followUps)],
    minPublishers: rule.minPublishers ?? MIN_PUBLISHERS[rule.on],
    within: rule.within ?? SURGE_WITHIN,
    wait: rule.wait ?? BLIND_SPOT_WAIT,
    minSimilarity: rule.minSimilarity ?? MIN_SIMILARITY,
  }));

export type Rule = z.infer<typeof ruleSchema> & {
  /** For a watch: what it fires under. A rule may have the same name, and a new query begins anew. */
  watchKey?: string;
};

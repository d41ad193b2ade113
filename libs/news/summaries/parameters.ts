import { z } from 'zod';
import shipped from '#parameters' with { type: 'json' };
import { dot } from '../../vectors/dense/index.ts';

const scorerSchema = z.object({
  weights: z.record(z.string(), z.number()),
  bias: z.number(),
  probe: z.array(z.number()).optional().describe("A weight for each dimension of the line's vector."),
});

const judgeSchema = z.object({
  byWords: scorerSchema,
  byMeaning: scorerSchema.optional().describe('Absent if it was not fitted for the encoder.'),
});

const sectionSchema = z.object({
  sameEvent: judgeSchema.describe('Whether two articles of a story are on one event.'),
  stray: judgeSchema.describe("Whether an article is on another event than its story's core."),
  filler: judgeSchema.describe('Whether a line states nothing.'),
  title: judgeSchema.describe('Whether a headline says what happened, as it now stands.'),
  opening: judgeSchema.describe('Whether a line can open a summary.'),
  addition: judgeSchema.describe('Whether a line adds a fact to some others.'),
});

/** Logistic models of what is worth quoting. */
export type SummaryParameters = z.infer<typeof sectionSchema>;
export type Judge = z.infer<typeof judgeSchema>;
export type Scorer = z.infer<typeof scorerSchema>;

/** The part that holds for any encoder, and for none. */
export function byWordsAlone(parameters: SummaryParameters = shipped.summaries): SummaryParameters {
  const judges = Object.entries(parameters).map(([name, { byWords }]) => [name, { byWords }]);
  return Object.fromEntries(judges) as SummaryParameters;
}

/** A file without the section was fitted for an encoder that the shipped models know nothing of. */
export const summaryParametersSchema = sectionSchema.default(() => byWordsAlone());

export function judgesByMeaning(parameters: SummaryParameters): boolean {
  return Object.values(parameters).some(({ byMeaning }) => byMeaning);
}

/** What a judge is shown. */
export interface Evidence {
  features: Record<string, number>;
  /** Whether the features are made with vectors. */
  byMeaning: boolean;
  /** For the probe. */
  vector?: Float32Array | undefined;
}

const probes = new WeakMap<number[], Float32Array>();

/** The log odds. */
export function oddsOf(judge: Judge, { features, byMeaning, vector }: Evidence): number {
  const { weights, bias, probe } = (byMeaning && judge.byMeaning) || judge.byWords;
  let odds = bias;
  for (const name in weights) odds += (weights[name] as number) * (features[name] ?? 0);
  if (!probe || !vector) return odds;
  if (!probes.has(probe)) probes.set(probe, Float32Array.from(probe));
  return odds + dot(vector, probes.get(probe) as Float32Array);
}

export const chanceOf = (odds: number) => 1 / (1 + Math.exp(-odds));

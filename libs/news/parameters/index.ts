import { z } from 'zod';
import shippedJson from '#parameters' with { type: 'json' };
import { describeIssues } from '../../events/index.ts';
import { UsageError } from '../../platform/errors/index.ts';
import { claimParametersSchema } from '../claims/index.ts';
import { firstStoryParametersSchema, storyParametersSchema } from '../stories/index.ts';
import { type SubjectParameters, subjectParametersSchema } from '../subjects/index.ts';
import { summaryParametersSchema } from '../summaries/index.ts';

/** It changes whenever a fitted number comes to mean something else. */
const VERSION = 2;

const parametersSchema = z.object({
  version: z.literal(VERSION),
  encoder: z.string().describe('The encoder whose vectors they were fitted on.'),
  stories: storyParametersSchema,
  claims: claimParametersSchema,
  summaries: summaryParametersSchema,
  subjects: subjectParametersSchema.optional(),
});

/** It keeps the encoder that it names, and its numbers. */
const firstVersionSchema = parametersSchema.extend({
  version: z.literal(1).transform((): typeof VERSION => VERSION),
  stories: firstStoryParametersSchema,
});

/** Every fitted number. `crosswire calibrate` makes them. */
export type Parameters = z.infer<typeof parametersSchema>;

const REFIT = 'Make one with `crosswire calibrate`, and name it in the `parameters` setting';

let shipped: Parameters | undefined;

export function shippedParameters(): Parameters {
  shipped ??= parametersSchema.parse(shippedJson);
  return shipped;
}

/** A file without its own gets the shipped ones, which go by words alone where the encoder is another. */
export function subjectsOf({ subjects }: Parameters): SubjectParameters {
  return subjects ?? (shippedParameters().subjects as SubjectParameters);
}

/** The parameters in the JSON of a file, which is named in the refusal of anything else. */
export function checkParameters(content: { version?: unknown } | null, file: string): Parameters {
  const version = content?.version;
  const { data, error } = (version === 1 ? firstVersionSchema : parametersSchema).safeParse(content);
  if (data) return data;
  if (typeof version === 'number' && version !== 1 && version !== VERSION) {
    throw new UsageError(`${file} has parameters of version ${version}, not ${VERSION}. ${REFIT}`);
  }
  error.issues.splice(1);
  throw new UsageError(`${file} is not a parameter file (${describeIssues(error)}). ${REFIT}`);
}

/** Refuses parameters that were fitted for another encoder, on whose vectors they would mean nothing. */
export function requireEncoder({ encoder: fittedFor }: Parameters, encoder: string): void {
  if (fittedFor === encoder) return;
  throw new UsageError(`the parameters were fitted for the encoder ${fittedFor}, not ${encoder}. ${REFIT}`);
}

/** JSON with a paragraph for each section, so that a diff shows which were fitted anew. */
export function formatParameters(parameters: Parameters): string {
  const { version, encoder, stories, claims, summaries, subjects } = parameters;
  const sections = Object.entries({ version, encoder, subjects, summaries, claims, stories }).filter(
    ([, value]) => value !== undefined,
  );
  return `{\n${sections.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(',\n\n')}\n}\n`;
}

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { describeIssues } from '../../events/index.ts';
import { messageOf, UsageError } from '../../platform/errors/index.ts';
import { type Parameters, parametersSchema, VERSION } from './schema.ts';
import type { ParametersSettings } from './settings.ts';

const REFIT = 'Make one with `crosswire calibrate`, and name it in the `parameters` setting';

let shipped: Parameters | undefined;

/** The parameters that the settings name, or else the shipped ones. */
export function loadParameters({ parameters: file }: ParametersSettings = {}): Parameters {
  if (file) return readParameters(file);
  shipped ??= readParameters(createRequire(import.meta.url).resolve('#parameters'));
  return shipped;
}

function readParameters(file: string): Parameters {
  const content = readJson(file);
  const { data, error } = parametersSchema.safeParse(content);
  if (data) return data;
  const version = content?.version;
  if (typeof version === 'number' && version !== VERSION) {
    throw new UsageError(`${file} has parameters of version ${version}, not ${VERSION}. ${REFIT}`);
  }
  error.issues.splice(1);
  throw new UsageError(`${file} is not a parameter file (${describeIssues(error)}). ${REFIT}`);
}

function readJson(file: string): { version?: unknown } | null {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new UsageError(`cannot read the parameters in ${file}: ${messageOf(error)}`, { cause: error });
  }
}

/** Refuses parameters that were fitted for another encoder, on whose vectors they would mean nothing. */
export function requireEncoder({ encoder: fittedFor }: Parameters, encoder: string): void {
  if (fittedFor === encoder) return;
  throw new UsageError(`the parameters were fitted for the encoder ${fittedFor}, not ${encoder}. ${REFIT}`);
}

/** JSON with a paragraph for each section, so that a diff shows which were fitted anew. */
export function formatParameters(parameters: Parameters): string {
  const { version, encoder, stories, claims } = parameters;
  const sections = Object.entries({ version, encoder, claims, stories }).filter(
    ([, value]) => value !== undefined,
  );
  return `{\n${sections.map(([key, value]) => `"${key}": ${JSON.stringify(value)}`).join(',\n\n')}\n}\n`;
}

import { readFileSync } from 'node:fs';
import { BUILT_IN_ENCODERS } from '../../libs/models/encoder/index.ts';
import { checkParameters, type Parameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { messageOf, UsageError } from '../../libs/platform/errors/index.ts';
import type { Settings } from './config/index.ts';

/** The parameters that the settings name, or else the shipped ones. */
export function loadParameters({ parameters: file }: Pick<Settings, 'parameters'>): Parameters {
  return file ? checkParameters(readJson(file), file) : shippedParameters();
}

/** The settings, with the built-in encoder that their parameter file was fitted for, unless they name one. */
export function withFittedEncoder(settings: Settings): Settings {
  if (!settings.parameters || settings.encoder.name) return settings;
  const { encoder: name } = loadParameters(settings);
  return BUILT_IN_ENCODERS.has(name) ? { ...settings, encoder: { ...settings.encoder, name } } : settings;
}

function readJson(file: string) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new UsageError(`cannot read the parameters in ${file}: ${messageOf(error)}`, { cause: error });
  }
}

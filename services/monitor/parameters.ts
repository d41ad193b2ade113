import { readFileSync } from 'node:fs';
import { checkParameters, type Parameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { messageOf, UsageError } from '../../libs/platform/errors/index.ts';
import type { Settings } from './config/index.ts';

/** The parameters that the settings name, or else the shipped ones. */
export function loadParameters({ parameters: file }: Pick<Settings, 'parameters'>): Parameters {
  return file ? checkParameters(readJson(file), file) : shippedParameters();
}

function readJson(file: string) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch (error) {
    throw new UsageError(`cannot read the parameters in ${file}: ${messageOf(error)}`, { cause: error });
  }
}

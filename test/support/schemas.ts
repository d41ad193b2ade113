import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';

/** Checks a value against a published JSON Schema, and gives what is wrong with it, if anything. */
export function validatorOf(name: string): (value: unknown) => string | undefined {
  const ajv = addFormats(new Ajv({ allowUnionTypes: true }));
  const validate = ajv.compile(JSON.parse(readFileSync(`docs/generated/schemas/${name}.json`, 'utf8')));
  return (value) => (validate(value) ? undefined : ajv.errorsText(validate.errors));
}

import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { messageOf } from '../errors/index.ts';

/** A password or key that stays out of logs, messages and JSON unless it is asked for by name. */
export class Secret {
  readonly #value: string;

  constructor(value: string) {
    this.#value = value;
  }

  reveal(): string {
    return this.#value;
  }

  toString(): string {
    return '[secret]';
  }

  toJSON(): string {
    return this.toString();
  }
}

const source = z.union(
  [z.string(), z.strictObject({ env: z.string() }), z.strictObject({ file: z.string() })],
  { error: 'expected the secret as text, { env: NAME } or { file: PATH }' },
);

function read(given: z.infer<typeof source>): string {
  if (typeof given === 'string') return given;
  if ('file' in given) return readFileSync(given.file, 'utf8').trim();
  const value = process.env[given.env];
  if (value === undefined) throw new Error(`the variable ${given.env} is not set`);
  return value;
}

/** A setting that holds a secret, or names the variable or file that does. */
export const secret = source.transform((given, context) => {
  try {
    const value = read(given);
    if (value === '') throw new Error('it is empty');
    return new Secret(value);
  } catch (error) {
    context.issues.push({
      code: 'custom',
      input: '',
      message: `cannot read the secret: ${messageOf(error)}`,
    });
    return z.NEVER;
  }
});

import { InvalidArgumentError } from 'commander';

/** Reads the value of a flag that counts something. */
export function positive(given: string): number {
  if (!/^[1-9]\d*$/.test(given)) throw new InvalidArgumentError('Expected a whole number, 1 or more.');
  return Number(given);
}

import { basename, resolve } from 'node:path';
import { fingerprint } from '../../libs/events/index.ts';

const LONGEST_NAME = 200;

/** What `replay` marks a file's articles with. It tells two files of one name apart, and shows no folder. */
export function importOf(file: string): string {
  if (file === '-' || file === 'standard input') return 'stdin';
  return `${basename(file).slice(0, LONGEST_NAME).toWellFormed()}@${fingerprint(resolve(file)).slice(0, 6)}`;
}

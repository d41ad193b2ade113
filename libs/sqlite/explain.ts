import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf, Failure, messageOf } from '../errors/index.ts';

const DISK_FULL = 'the disk is full. Nothing is lost: free some space and run the command again';

/** By the start of SQLite's or the system's code; the first that fits. */
const CAUSES: [code: string, cause: string][] = [
  ['SQLITE_FULL', DISK_FULL],
  ['ENOSPC', DISK_FULL],
  ['EDQUOT', DISK_FULL],
  ['SQLITE_IOERR', 'the disk refused a read or write, and may be full. Nothing that was committed is lost'],
  ['SQLITE_BUSY', 'another process has held it for too long'],
  ['SQLITE_NOTADB', 'it is not an SQLite file'],
  ['SQLITE_CORRUPT', 'it is damaged; restore it from a backup'],
  ['SQLITE_READONLY', 'it is read-only'],
  ['EROFS', 'its file system is read-only'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'its folder is a file'],
  ['EEXIST', 'its folder is a file'],
];

export function explain(path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = codeOf(error) ?? '';
  const cause = CAUSES.find(([start]) => code.startsWith(start))?.[1] ?? messageOf(error);
  return new Failure(`cannot use ${path}: ${cause}`, { cause: error });
}

/** Makes the file if it is missing. SQLite would not say why it cannot; the system does. */
export function prepareFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  if (!existsSync(path)) closeSync(openSync(path, 'a'));
}

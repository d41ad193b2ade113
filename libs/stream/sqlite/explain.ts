import { codeOf, Failure, messageOf, PassingFailure } from '../../platform/errors/index.ts';
import { whyReadOnly } from './open.ts';

const DISK_FULL = 'the disk is full. Nothing is lost: free some space';

/** By the start of SQLite's or the system's code; the first that fits. */
const CAUSES: [code: string, cause: string, kind?: typeof Failure][] = [
  ['SQLITE_FULL', DISK_FULL, PassingFailure],
  ['ENOSPC', DISK_FULL, PassingFailure],
  ['EDQUOT', DISK_FULL, PassingFailure],
  [
    'SQLITE_IOERR',
    'the disk refused a read or write, and may be full. Nothing that was committed is lost',
    PassingFailure,
  ],
  ['SQLITE_BUSY', 'another process has held it for too long', PassingFailure],
  ['SQLITE_NOMEM', 'the memory has run out', PassingFailure],
  ['SQLITE_CANTOPEN', 'it, or a file beside it, cannot be opened'],
  ['SQLITE_NOTADB', 'it is not an SQLite file'],
  ['SQLITE_CORRUPT', 'it is damaged. Restore it from a backup'],
  ['SQLITE_READONLY', 'it is read-only'],
  ['EROFS', 'its file system is read-only'],
  ['EACCES', 'permission is denied'],
  ['ENOTDIR', 'its folder is a file'],
  ['EEXIST', 'its folder is a file'],
];

/** A cause that may go by itself gives a `PassingFailure`. */
export function explain(path: string, error: unknown): Failure {
  if (error instanceof Failure) return error;
  const code = codeOf(error) ?? '';
  const readOnly = /^(SQLITE_(CANTOPEN|READONLY)|EACCES|EROFS|EPERM)/.test(code)
    ? whyReadOnly(path)
    : undefined;
  if (readOnly) return new Failure(`cannot use ${path}: ${readOnly}`, { cause: error });
  const [, cause = messageOf(error), Kind = Failure] = CAUSES.find(([start]) => code.startsWith(start)) ?? [];
  return new Kind(`cannot use ${path}: ${cause}`, { cause: error });
}

/** Whether the file or its disk is at fault, and not a statement or its values. */
export function isFaultOfFile(error: unknown): boolean {
  const code = error instanceof Failure ? codeOf(error.cause) : undefined;
  return CAUSES.some(([start]) => code?.startsWith(start));
}

/**
 * Something that went wrong for a reason outside the code: bad input, a full disk, a server that is down.
 * Its message is fit for a user, and names the cause. Any other error but an `InputError` is a bug.
 */
export class Failure extends Error {
  override name = 'Failure';
}

/** A wrong flag, argument or setting. */
export class UsageError extends Failure {
  override name = 'UsageError';
}

/** A cause that may go by itself, such as a full disk. A monitor that stays up waits for that, and goes on. */
export class PassingFailure extends Failure {
  override name = 'PassingFailure';
}

/**
 * One input cannot be handled, though others can. As it is no `Failure`, a stage sets that input aside and goes on.
 * Its message is fit for a user.
 */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'the file may not be read',
  Z_BUF_ERROR: 'the gzip file breaks off before its end',
  Z_DATA_ERROR: 'the gzip file is damaged',
};

/** Why a file could not be read, for a message that names the file. */
export function fileProblemOf(error: unknown): string {
  return FILE_PROBLEMS[codeOf(error) ?? ''] ?? messageOf(error);
}

/** The system's or a library's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

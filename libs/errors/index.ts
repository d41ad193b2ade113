/**
 * Something that went wrong for a reason outside the code: bad input, a full disk, a server that is down.
 * Its message is fit for a user, and names the cause. Any other error is a bug.
 */
export class Failure extends Error {
  override name = 'Failure';
}

/** A wrong flag, argument or setting. */
export class UsageError extends Failure {
  override name = 'UsageError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The system's or a library's code for an error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

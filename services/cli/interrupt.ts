import { codeOf, Failure, messageOf } from '../../libs/platform/errors/index.ts';
import { ECHO_WINDOW } from '../monitor/supervisor/index.ts';

/** The signal's reason when the reader of the output has left, as `head` does once it has enough. */
export const READER_LEFT = new Error('nobody reads the output');

/**
 * A signal for a clean stop: on Ctrl-C, on SIGTERM, and when the output can no longer be written. Its reason is
 * a Failure only if the output was lost, as on a full disk. A second Ctrl-C ends the process at once, which
 * loses nothing either.
 */
export function watchForInterrupt({ hasNoEnd }: { hasNoEnd: boolean }): AbortSignal {
  const abort = new AbortController();
  let firstAt: number | undefined;
  const interrupt = () => {
    firstAt ??= Date.now();
    if (Date.now() - firstAt > ECHO_WINDOW) process.exit(130);
    abort.abort();
  };
  process.on('SIGINT', interrupt).on('SIGTERM', interrupt);
  process.stdout.on('error', (error) => {
    // A monitor's results are on its topics. It waits for a full disk, and prints again when there is room.
    if (hasNoEnd && codeOf(error) !== 'EPIPE') return;
    abort.abort(
      codeOf(error) === 'EPIPE' ? READER_LEFT : new Failure(`cannot write the output: ${messageOf(error)}`),
    );
  });
  // With nowhere to report that, the work goes on unheard.
  process.stderr.on('error', () => {});
  return abort.signal;
}

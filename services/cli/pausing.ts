import type { Session } from './session.ts';

/** For work that never waits: shows the step, and lets Ctrl-C be heard. */
export function pausing(session: Session): (step: string) => Promise<void> {
  return async (step) => {
    session.progress(step);
    await new Promise(setImmediate);
    session.signal.throwIfAborted();
  };
}

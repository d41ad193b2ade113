import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import { Failure, PassingFailure } from '../../libs/platform/errors/index.ts';
import type { Flags } from '../monitor/config/index.ts';
import { orders, report, startWatch, supervise } from '../monitor/supervisor/index.ts';
import type { Session } from './session.ts';

const PLACE_FLAGS = ['data', 'brokers', 'prefix', 'model', 'port'];
const METHOD_FLAGS = ['method', 'vectors', 'similarity', 'strategy', 'wordVectors'];
const INPUT_FLAGS = ['dateOrder', 'encoding', 'timeZone', 'feeds', 'vocabulary', 'parameters'];
/** Flags that give the setting of their name in any command that has them. */
const SETTING_FLAGS = [...PLACE_FLAGS, ...INPUT_FLAGS, ...METHOD_FLAGS];

/** In milliseconds. */
const PAUSE_BEFORE_RESTART = 5000;

export interface ActionOptions {
  /** The command's own flags that give a setting: the flag's name in camel case, and the setting's dotted name. */
  settings?: Record<string, string>;
  isService?: boolean;
  /** For a command that runs stages: it is started again if they hang or crash. */
  isSupervised?: boolean;
}

/**
 * Makes a commander action. `load` gives a function that takes a Session, then the command's arguments and options.
 *
 * @example
 * program.command('stories [id]').action(action(async () => (await import('./commands/stories.ts')).stories));
 */
export function action<Arguments extends unknown[]>(
  load: () => Promise<(session: Session, ...rest: Arguments) => Promise<void>>,
  { settings: own = {}, isService = false, isSupervised = false }: ActionOptions = {},
) {
  return async function (this: Command, ...rest: unknown[]): Promise<void> {
    if (isSupervised && !orders) return supervise();
    // Loaded only now, so that help is quick.
    const [{ loadSettings }, { Session }, { READER_LEFT, watchForInterrupt }] = await Promise.all([
      import('../monitor/config/index.ts'),
      import('./session.ts'),
      import('./interrupt.ts'),
    ]);
    const given = this.optsWithGlobals();
    const flags: Flags = {};
    for (const [name, setting] of [
      ...SETTING_FLAGS.map((shared) => [shared, shared] as const),
      ...Object.entries(own),
    ]) {
      flags[`--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`] = [setting, given[name]];
    }
    const settings = loadSettings({ file: given.config, variables: process.env, flags });
    const hasNoEnd = isService && !given.once;
    const session = new Session({
      settings,
      json: given.json === true,
      signal: watchForInterrupt({ hasNoEnd }),
      isService,
      hasNoEnd,
    });
    if (isSupervised && orders)
      session.watch = startWatch(orders, settings.hangsAfter, session.telemetry.log);
    try {
      await (await load())(session, ...(rest as Arguments));
    } catch (error) {
      if (hasNoEnd && error instanceof PassingFailure) return await startAgainLater(session, error);
      if (!session.signal.aborted || error instanceof Failure) throw error;
      // Work that was cut short throws. That is a failure only if it had an end, and someone waits for it.
      const { reason } = session.signal;
      if (!hasNoEnd && reason !== READER_LEFT && !(reason instanceof Failure)) {
        throw new Failure('stopped before the end');
      }
    } finally {
      await session.close();
    }
    if (session.signal.reason instanceof Failure) throw session.signal.reason;
    if (session.problems > 0) process.exitCode = 1;
  };
}

/** For a cause that a monitor meets outside its stages, which wait by themselves: a full disk at the start, say. */
async function startAgainLater(session: Session, { message }: PassingFailure): Promise<void> {
  const { signal, telemetry } = session;
  if (signal.aborted) return telemetry.log.warn(message);
  telemetry.log.warn(`waiting: ${message}`);
  await session.close();
  await sleep(PAUSE_BEFORE_RESTART, undefined, { signal }).catch(() => {});
  if (!signal.aborted) report({ kind: 'again' });
}

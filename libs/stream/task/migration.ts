import { Failure } from '../../platform/errors/index.ts';
import type { Stage } from '../stage.ts';
import type { State } from '../state/index.ts';

interface Progress {
  version: number;
  /** How far the migration to the next version has come. */
  cursor?: string | undefined;
}

/**
 * Does the next part of bringing a task's state to its stage's version, and tells whether there was one. How far
 * it has come is written with that part, so it goes on from there after a kill.
 */
export function migrateSome({ name, version: wanted = 1, migrate }: Stage, state: State): boolean {
  const table = state.table<Progress>('!format');
  const { version, cursor }: Progress = table.get('state') ?? { version: 1 };
  if (version > wanted || (version === wanted && cursor !== undefined)) {
    throw new Failure(
      `the state of ${name} is of a later version than ${wanted}, which this crosswire reads: upgrade it`,
    );
  }
  if (version === wanted) return false;
  const next = migrate?.(state, version, cursor);
  table.set('state', next === undefined ? { version: version + 1 } : { version, cursor: next });
  return true;
}

import { setTimeout as sleep } from 'node:timers/promises';
import { type NameCorrection, topics } from '../../libs/events/index.ts';
import { Names } from '../../libs/news/subjects/index.ts';
import { messageOf } from '../../libs/platform/errors/index.ts';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import type { Cursor, Runtime } from '../../libs/stream/index.ts';

const RETRY = 10_000;

export interface NameSource {
  /** Resolves once `current` has every correction that was made before. */
  catchUp(): Promise<void>;
  current(): Names;
}

/**
 * The names as users have corrected them, until the signal. `desk` cannot be an input of the stage, since only one of
 * its tasks would see it.
 */
export function watchNames(runtime: Pick<Runtime, 'read'>, signal: AbortSignal, log: Log): NameSource {
  const corrections = new Map<string | null, NameCorrection>();
  const cursor: Cursor = {};
  let names: Names | undefined;
  let following: Promise<void> | undefined;

  async function read(follow: boolean): Promise<void> {
    for await (const record of runtime.read(topics.desk, { follow, signal, after: { ...cursor } })) {
      const { key, value, partition, offset } = record;
      // Tasks that open together read together.
      if (Number(offset) <= Number(cursor[partition] ?? -1)) continue;
      cursor[partition] = offset;
      if (value?.kind === 'name') corrections.set(key, value);
      else if (!corrections.delete(key)) continue;
      names = undefined;
    }
  }

  async function keepFollowing(): Promise<void> {
    while (!signal.aborted) {
      await read(true).catch((error) => {
        if (!signal.aborted) log.warn(`corrections of names are late: ${messageOf(error)}`);
      });
      await sleep(RETRY, undefined, { signal, ref: false }).catch(() => {});
    }
  }

  return {
    async catchUp() {
      if (following) return;
      await read(false);
      following ??= keepFollowing();
    },
    current() {
      names ??= new Names([...corrections.values()]);
      return names;
    },
  };
}

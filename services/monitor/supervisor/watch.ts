import { AsyncLocalStorage, createHook } from 'node:async_hooks';
import { Worker } from 'node:worker_threads';
import type { Log } from '../../../libs/platform/telemetry/index.ts';
import type { Watch } from '../../../libs/stream/index.ts';
import { type Orders, report } from './reports.ts';
import type { WatchdogData } from './watchdog-worker.ts';

const PULSE_INTERVAL = 250;

/** The supervised process's side: it proves that it is not hung, and after a fault says what it is doing. */
export function startWatch(orders: Orders, hangsAfter: number, log: Log): Watch {
  const { supervisor, unexplained, careful, blamed } = orders;
  if (careful) {
    const next = unexplained > 0 ? 'is looking for the cause' : 'sets the cause aside';
    log.warn(`crosswire hung or crashed. It has started again with nothing lost, and ${next}`);
  }

  const pulse = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const progress = () => void Atomics.add(pulse, 0, 1);
  setInterval(progress, PULSE_INTERVAL).unref();
  // What cannot be blamed on one input may be honest work, and gets more time.
  const workerData: WatchdogData = {
    pulse,
    supervisor,
    limit: hangsAfter * 2 ** Math.max(0, unexplained - 1),
  };
  new Worker(new URL('./watchdog-worker.js', import.meta.url), { workerData, execArgv: [] }).unref();

  const during = careful ? reporting() : <T>(_: string, work: () => Promise<T>) => work();
  return {
    careful,
    progress,
    during(name, work) {
      progress();
      return during(name, work);
    },
    blameOf: (name) => blamed[name],
    clear(name) {
      delete blamed[name];
      report({ kind: 'cleared', name });
    },
  };
}

/** Pieces of work take turns at each `await`, so whose turn it is gets reported at every callback. */
function reporting(): Watch['during'] {
  const current = new AsyncLocalStorage<{ name: string | null }>();
  let reported: string | null = null;
  const tell = () => {
    const name = current.getStore()?.name ?? null;
    if (name !== reported) report({ kind: 'doing', name });
    reported = name;
  };
  createHook({ before: tell }).enable();
  return (name, work) => {
    const piece = { name: name as string | null };
    const result = current.run(piece, async () => {
      tell();
      return work();
    });
    tell();
    // A socket or a timer that it opened may outlive it.
    return result.finally(() => {
      piece.name = null;
    });
  };
}

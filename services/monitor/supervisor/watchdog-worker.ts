import { setTimeout } from 'node:timers/promises';
import { workerData } from 'node:worker_threads';
import { report } from './reports.ts';

export interface WatchdogData {
  /** The main thread adds to it for as long as it gets on. */
  pulse: Int32Array;
  supervisor: number;
  /** In milliseconds. */
  limit: number;
}

const LOOK_EVERY = 100;

const { pulse, supervisor, limit } = workerData as WatchdogData;

function processorTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// A process that sleeps, is paused, or waits for a disk uses no processor time. That time is of all threads, so
// this thread's own looks must add up to the limit as well.
let last = { pulse: -1, time: 0, looks: 0 };
while (process.ppid === supervisor) {
  await setTimeout(LOOK_EVERY);
  const now = Atomics.load(pulse, 0);
  last =
    now === last.pulse ? { ...last, looks: last.looks + 1 } : { pulse: now, time: processorTime(), looks: 0 };
  if (last.looks * LOOK_EVERY < limit || processorTime() - last.time < limit) continue;
  report({ kind: 'hung' });
  break;
}
// It is hung, or its supervisor was killed, which was meant for it.
process.kill(process.pid, 'SIGKILL');

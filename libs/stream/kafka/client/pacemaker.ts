import { Worker } from 'node:worker_threads';
import type { Access } from './access.ts';
import type { Generation } from './kafkajs.ts';

/** A process whose main thread is held up for longer than this counts as dead, and loses its tasks. */
export const LONGEST_BLOCK = 300_000;

/** A thread runs compiled code, also when its parent runs from source. */
const SCRIPT = new URL(
  import.meta.url.endsWith('.ts')
    ? '../../../../dist/libs/stream/kafka/client/pacemaker-worker.js'
    : './pacemaker-worker.js',
  import.meta.url,
);

export interface PacemakerData {
  access: Omit<Access, 'log' | 'ending'>;
  interval: number;
  limit: number;
}

/** A heartbeat is also how a member learns that another has come or gone, so it comes at least each second. */
export const heartbeatInterval = (sessionTimeout: number): number => Math.min(1000, sessionTimeout / 4);

/**
 * A thread that sends the heartbeats which the main thread misses while it computes. Without it, a step that
 * outlasts the session would pass from copy to copy, and never be committed.
 */
export class Pacemaker {
  readonly #worker: Worker;

  constructor({ log, seeds, tls, sasl, batchLimit, outageLimit }: Access, sessionTimeout: number) {
    const access = { seeds, tls, sasl, batchLimit, outageLimit };
    const workerData: PacemakerData = {
      access,
      interval: heartbeatInterval(sessionTimeout),
      limit: LONGEST_BLOCK,
    };
    this.#worker = new Worker(SCRIPT, { workerData, execArgv: [] });
    this.#worker.on('error', (error) => log.warn(`no heartbeats will be sent during long steps: ${error}`));
  }

  /** The main thread has just been heard by this group. */
  note(generation: Generation): void {
    this.#worker.postMessage(generation);
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }
}

import { Worker } from 'node:worker_threads';
import { Failure, messageOf } from '../../platform/errors/index.ts';
import { type Batch, createBatch, untaken, vectorsOf } from './batch.ts';
import type { EncodeOptions } from './encoder.ts';
import { createGate, shut } from './gate.ts';
import { createLowerStates } from './lower-states.ts';
import { disableTelemetry } from './no-telemetry.ts';
import type { Order, WorkerData } from './worker.ts';

/** Node.js 20 runs no TypeScript, so tests of the source use the built worker. */
const SCRIPT = new URL(
  import.meta.url.endsWith('.ts') ? '../../../dist/libs/models/encoder/worker.js' : './worker.js',
  import.meta.url,
);

/** A worker takes about as long to start as this many texts to encode, and holds its own copy of the graph. */
const TEXTS_FOR_A_WORKER = 16;

const gate = createGate();
process.once('exit', () => shut(gate));

type Setup = Omit<WorkerData, 'gate' | 'lowerStates'>;

interface Pending {
  batch: Batch;
  resolve(vectors: Float32Array[]): void;
  reject(failure: Failure): void;
}

/** Threads that run the model. They start as the backlog calls for them, and keep no idle process alive. */
export class WorkerPool {
  readonly #workerData: WorkerData;
  readonly #maxWorkers: number;
  readonly #workers = new Map<Worker, { exited: Promise<unknown> }>();
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  /** Why it takes no more work. */
  #ended: Failure | undefined;

  private constructor({ graphs: { lower, tops }, ...rest }: Setup, maxWorkers: number) {
    for (const top of Object.values(tops)) top.graph = inSharedMemory(top.graph);
    const lowerStates = createLowerStates(rest.model.width);
    this.#workerData = { ...rest, graphs: { lower: inSharedMemory(lower), tops }, lowerStates, gate };
    this.#maxWorkers = maxWorkers;
  }

  /** Resolves once a first worker has shown that the model runs on this machine. */
  static async open(setup: Setup, maxWorkers: number): Promise<WorkerPool> {
    await disableTelemetry();
    const pool = new WorkerPool(setup, maxWorkers);
    await pool.encode([[0]], {});
    return pool;
  }

  /** The vector of each list of token ids. */
  async encode(texts: readonly number[][], options: EncodeOptions): Promise<Float32Array[]> {
    if (this.#ended) throw this.#ended;
    if (texts.length === 0) return [];
    const batch = createBatch(this.#nextId++, texts, this.#workerData.model.width, options);
    return new Promise((resolve, reject) => {
      this.#pending.set(batch.id, { batch, resolve, reject });
      this.#tellAll(batch);
      this.#grow();
    });
  }

  /** Refuses what is pending, and waits until each worker has finished its text and gone. */
  async close(): Promise<void> {
    this.#end(new Failure('The encoder is closed.'));
    await Promise.all([...this.#workers.values()].map(({ exited }) => exited));
  }

  #grow(): void {
    let backlog = 0;
    for (const { batch } of this.#pending.values()) backlog += untaken(batch);
    const wanted = Math.min(this.#maxWorkers, Math.ceil(backlog / TEXTS_FOR_A_WORKER));
    while (this.#workers.size < wanted) this.#startWorker();
  }

  #startWorker(): void {
    const worker = new Worker(SCRIPT, { workerData: this.#workerData, execArgv: [] });
    const stopped = (cause: unknown) =>
      this.#end(new Failure(`A thread of the encoder stopped: ${messageOf(cause)}`, { cause }));
    worker.on('message', (id: number) => this.#complete(id));
    worker.on('error', stopped);
    worker.on('exit', (code) => stopped(`it ended with status ${code}`));
    this.#workers.set(worker, { exited: new Promise((resolve) => worker.once('exit', resolve)) });
    for (const { batch } of this.#pending.values()) worker.postMessage(batch);
  }

  #complete(id: number): void {
    const pending = this.#pending.get(id);
    if (!pending) return;
    this.#pending.delete(id);
    pending.resolve(vectorsOf(pending.batch));
    if (this.#pending.size === 0) for (const worker of this.#workers.keys()) worker.unref();
  }

  /** Workers are asked to stop: ending one by force inside the runtime would abort the process. */
  #end(failure: Failure): void {
    if (this.#ended) return;
    this.#ended = failure;
    for (const { reject } of this.#pending.values()) reject(failure);
    this.#pending.clear();
    this.#tellAll('stop');
  }

  #tellAll(order: Order): void {
    for (const worker of this.#workers.keys()) {
      worker.ref();
      worker.postMessage(order);
    }
  }
}

function inSharedMemory(bytes: Uint8Array): Uint8Array {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  return shared;
}

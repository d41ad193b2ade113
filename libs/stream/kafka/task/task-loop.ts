import { setImmediate } from 'node:timers/promises';
import { Alarm, TICK_INTERVAL } from '../../task/index.ts';
import { Cluster, hasReached, KafkaFailure, type Offsets, Outage, type Partition } from '../client/index.ts';
import { inputsOf, type StageContext } from './context.ts';
import { Tenure } from './tenure.ts';

/** After this long without an error, the next one begins a new outage. */
const RECOVERED_AFTER = 60_000;
/** After this long without one, a task no longer counts as waiting for something. */
const SETTLED_AFTER = 2000;

/** Runs one task for as long as this process owns it, and takes it over anew after each error that may pass. */
export class TaskLoop {
  readonly inputs: readonly Partition[];
  readonly #context: StageContext;
  readonly #number: number;
  readonly #alarm = new Alarm();
  readonly #flushes = new Set<{ goals: Offsets; done(): void }>();
  #tenure: Tenure | undefined;
  #lastPositions: Offsets = {};
  #outage: Outage | undefined;
  #busySince: number | undefined;
  #stopping = false;
  /** Cuts short whatever can be left off without losing work. */
  #interrupt = () => {};

  constructor(context: StageContext, number: number) {
    this.#context = context;
    this.#number = number;
    this.inputs = inputsOf(context, number);
  }

  get running(): boolean {
    return this.#tenure !== undefined;
  }

  get busySince(): number | undefined {
    return this.#busySince;
  }

  get waiting(): number {
    return this.#tenure?.waiting ?? 0;
  }

  get positions(): Offsets {
    return this.#tenure?.positions ?? this.#lastPositions;
  }

  /** Resolves after a stop, and rejects when the task cannot go on. */
  async run(): Promise<void> {
    while (!this.#stopping) {
      try {
        await this.#serve();
      } catch (error) {
        await this.#recoverFrom(error);
      }
    }
    this.#context.patience?.over(this, { quietly: true });
  }

  /** Lets a step under way commit. */
  stop(): void {
    this.#stopping = true;
    if (!this.running) this.#interrupt();
    this.#alarm.ring();
  }

  /** Resolves once the input before the goals is handled, and nothing is held back or under way. */
  flush(goals: Offsets): Promise<void> {
    return new Promise((done) => {
      this.#flushes.add({ goals, done });
      this.#alarm.ring();
    });
  }

  async #serve(): Promise<void> {
    const cluster = new Cluster(this.#context.access);
    this.#interrupt = () => cluster.close();
    try {
      const tenure = await Tenure.begin(this.#context, this.#number, cluster, {
        wake: () => this.#alarm.ring(),
        stopping: () => this.#stopping,
      });
      if (!tenure) return;
      this.#tenure = tenure;
      for (const began = Date.now(); !this.#stopping; ) {
        const worked = await this.#step(tenure);
        // Before its first fetch, a step with nothing to do shows nothing.
        if (worked || Date.now() - began > SETTLED_AFTER) this.#context.patience?.over(this);
        if (worked || Date.now() - began > RECOVERED_AFTER) this.#outage = undefined;
        if (!this.#stopping) await (worked ? setImmediate() : this.#alarm.sleep(TICK_INTERVAL));
      }
    } finally {
      this.#lastPositions = this.positions;
      this.#tenure?.end();
      this.#tenure = undefined;
      this.#busySince = undefined;
      cluster.close();
    }
  }

  async #step(tenure: Tenure): Promise<boolean> {
    const due = [...this.#flushes].filter(({ goals }) => hasReached(tenure.positions, goals, this.inputs));
    this.#busySince = Date.now();
    const worked = await tenure.step(due.length > 0);
    this.#busySince = undefined;
    if (worked || !tenure.settled) return worked;
    for (const flush of due) {
      this.#flushes.delete(flush);
      flush.done();
    }
    return false;
  }

  /** How long to pause after an error that may pass. Any other is thrown. */
  #pauseAfter(error: unknown): number {
    const { stage, access, metrics, telemetry, patience } = this.#context;
    if (!(error instanceof KafkaFailure)) {
      if (!patience) throw error;
      return patience.pauseAfter(error, this);
    }
    // The step is left to the task's next owner.
    if (this.#stopping) return 0;
    if (!error.passing && !error.fenced) throw error;
    const what = error.fenced ? 'was fenced' : 'lost a step';
    telemetry.log.debug(`task ${this.#number} of ${stage.name} ${what}: ${error.message}`);
    metrics.restarts.inc();
    this.#outage ??= new Outage(access);
    return this.#outage.pauseAfter(error);
  }

  async #recoverFrom(error: unknown): Promise<void> {
    const pause = this.#pauseAfter(error);
    if (!this.#stopping) await this.#alarm.sleep(pause);
    if (this.#stopping) return;
    // To take the task over without asking would fence its rightful owner.
    await new Promise<void>((resolve) => {
      this.#interrupt = resolve;
      this.#context.confirmOwnership().then(resolve);
    });
  }
}

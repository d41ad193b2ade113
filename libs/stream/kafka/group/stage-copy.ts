import type { StageStatus } from '../../runtime.ts';
import type { Stage } from '../../stage.ts';
import { taskMetrics } from '../../task/index.ts';
import {
  type Cluster,
  idOf,
  listOffsets,
  Membership,
  type Offsets,
  type Pacemaker,
  type Participant,
} from '../client/index.ts';
import {
  inputsOf,
  kafkaMetrics,
  type StageContext,
  type Surroundings,
  TaskLoop,
  taskCountOf,
} from '../task/index.ts';
import { groupIdOf } from '../topics/index.ts';
import { Drains } from './drains.ts';
import { Lag } from './lag.ts';
import { divide, type Share } from './shares.ts';
import { readClaim, readShare, writeClaim, writeShare } from './wire.ts';

export interface CopyOptions {
  /** For requests that do not wait. */
  cluster: Cluster;
  pacemaker: Pacemaker;
  guest: boolean;
  onFailure(error: unknown): void;
}

/** This process's copy of a stage: a member of the stage's group, and the tasks that the group gives it. */
export class StageCopy {
  readonly #context: StageContext;
  readonly #options: CopyOptions;
  readonly #membership: Membership;
  readonly #drains: Drains;
  readonly #lag: Lag;
  readonly #loops = new Map<number, TaskLoop>();
  /** Each task's latest run, which may still be ending after the task has gone. */
  readonly #runs = new Map<number, Promise<void>>();
  #generation: number | undefined;
  #handled = 0;
  #stopping = false;

  constructor(stage: Stage, around: Surroundings, options: CopyOptions) {
    const { access, settings, telemetry } = around;
    const groupId = groupIdOf(settings.prefix, stage);
    this.#options = options;
    // A copy that stands by opens no task, and shows their counters all the same.
    taskMetrics(telemetry.metrics, stage.name);
    this.#context = {
      ...around,
      stage,
      metrics: kafkaMetrics(telemetry.metrics, stage.name),
      confirmOwnership: () => this.#membership.confirm(),
      onHandled: (records) => {
        this.#handled += records;
      },
    };
    this.#lag = new Lag(options.cluster, groupId, inputsOf(this.#context));
    this.#drains = new Drains(
      () => this.#flush().catch(options.onFailure),
      () => this.#membership.rejoin(),
    );
    this.#membership = new Membership(access, groupId, settings.kafka.sessionTimeout, this.#participant());
    this.#membership.keep(options.pacemaker).catch(options.onFailure);
  }

  /** Drains every task of the stage, in whichever process it runs. After a stop, it never resolves. */
  drain(): Promise<void> {
    return this.#drains.want();
  }

  /** Heartbeats go on until the steps under way are committed; then the tasks are free for other copies. */
  async stop(): Promise<void> {
    this.#stopping = true;
    for (const loop of this.#loops.values()) loop.stop();
    await Promise.all(this.#runs.values());
    await this.#membership.leave();
    this.#context.metrics.tasks.set(0);
  }

  async status(): Promise<StageStatus> {
    const measured = await this.#lag.measure(() => this.#positions());
    const loops = [...this.#loops.values()];
    // What is in hand counts even if the brokers have not answered.
    const lag = Math.max(
      measured,
      loops.reduce((sum, { waiting }) => sum + waiting, 0),
    );
    const busy = loops.flatMap(({ busySince }) => busySince ?? []);
    const busySince = busy.length > 0 ? Math.min(...busy) : undefined;
    return { name: this.#context.stage.name, phase: this.#phase(), lag, handled: this.#handled, busySince };
  }

  #phase(): StageStatus['phase'] {
    const loops = [...this.#loops.values()];
    if (this.#stopping) return 'stopped';
    if (this.#generation === undefined || loops.some(({ running }) => !running)) return 'starting';
    return loops.length > 0 ? 'running' : 'standby';
  }

  #positions(): Offsets {
    return Object.assign({}, ...[...this.#loops.values()].map(({ positions }) => positions));
  }

  #participant(): Participant {
    const context = this.#context;
    const topics = context.stage.inputs.map(({ name }) => context.settings.prefix + name);
    const held = () => ({ tasks: [...this.#loops.keys()], generation: this.#generation ?? -1 });
    const write = (share: Share) =>
      writeShare(
        share,
        share.tasks.flatMap((task) => inputsOf(context, task)),
      );
    return {
      metadata: () =>
        writeClaim({ ...held(), ...this.#drains.announce(), guest: this.#options.guest }, topics),
      assign: (members) => {
        const claims = members.map(({ memberMetadata }) => readClaim(memberMetadata));
        return divide(claims, taskCountOf(context)).map(write);
      },
      accept: (assignment, generation) => this.#accept(readShare(assignment), generation),
      positions: () => {
        const offsets = this.#positions();
        return inputsOf(context)
          .map((input) => ({ ...input, offset: offsets[idOf(input)] ?? -1 }))
          .filter(({ offset }) => offset >= 0);
      },
    };
  }

  /** Tasks that stay work on through a rebalance. One that goes needs no hand-over: its next owner fences it. */
  #accept({ tasks, drains }: Share, generation: number): void {
    if (this.#stopping) return;
    const lost = [...this.#loops.keys()].filter((task) => !tasks.includes(task));
    const gained = tasks.filter((task) => !this.#loops.has(task));
    for (const task of lost) {
      this.#loops.get(task)?.stop();
      this.#loops.delete(task);
    }
    for (const task of gained) this.#begin(task);
    const changed = lost.length + gained.length > 0;
    if (changed || this.#generation === undefined) this.#report(tasks);
    this.#generation = generation;
    this.#drains.accept(drains, changed);
  }

  #begin(task: number): void {
    const loop = new TaskLoop(this.#context, task);
    const former = this.#runs.get(task) ?? Promise.resolve();
    this.#loops.set(task, loop);
    this.#runs.set(task, former.then(() => loop.run()).catch(this.#options.onFailure));
  }

  #report(tasks: readonly number[]): void {
    const { stage, metrics, telemetry } = this.#context;
    metrics.tasks.set(tasks.length);
    metrics.rebalances.inc();
    const part =
      tasks.length > 0 ? `runs ${tasks.length} of ${taskCountOf(this.#context)} tasks here` : 'stands by';
    telemetry.log[this.#options.guest ? 'debug' : 'info'](
      { stage: stage.name, tasks },
      `${stage.name} ${part}`,
    );
  }

  async #flush(): Promise<void> {
    const loops = [...this.#loops.values()];
    const goals = await listOffsets(
      this.#options.cluster,
      loops.flatMap(({ inputs }) => inputs),
      'end',
    );
    await Promise.all(loops.map((loop) => loop.flush(goals)));
  }
}

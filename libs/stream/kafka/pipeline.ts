import { isDeepStrictEqual } from 'node:util';
import type { Running, StageStatus } from '../runtime.ts';
import type { Stage } from '../stage.ts';
import { Alarm } from '../task/index.ts';
import {
  Cluster,
  census,
  KafkaFailure,
  listOffsets,
  type Offsets,
  Pacemaker,
  partitionsOf,
} from './client/index.ts';
import { StageCopy } from './group/index.ts';
import type { Surroundings } from './task/index.ts';
import { checkPartitions, type TopicPlan } from './topics/index.ts';

/** How soon it is noticed that a topic has been given more partitions. */
const WATCH_INTERVAL = 10_000;

export interface PipelineOptions extends Surroundings {
  plans: readonly TopicPlan[];
  guest: boolean;
}

/** The stages of one process. When one of them cannot go on, they all stop. */
export class Pipeline implements Running {
  readonly done: Promise<void>;
  readonly #stages: readonly Stage[];
  readonly #options: PipelineOptions;
  readonly #cluster: Cluster;
  readonly #pacemaker: Pacemaker;
  readonly #copies: StageCopy[];
  readonly #alarm = new Alarm();
  #failure: { error: unknown } | undefined;
  #stopping = false;

  constructor(stages: readonly Stage[], options: PipelineOptions) {
    this.#stages = stages;
    this.#options = options;
    this.#cluster = new Cluster(options.access);
    this.#pacemaker = new Pacemaker(options.access, options.settings.kafka.sessionTimeout);
    const shared = {
      cluster: this.#cluster,
      pacemaker: this.#pacemaker,
      guest: options.guest,
      onFailure: (error: unknown) => this.#fail(error),
    };
    this.#copies = stages.map((stage) => new StageCopy(stage, options, shared));
    this.done = this.#run();
    // A failure reaches whoever waits, now or later.
    this.done.catch(() => {});
  }

  drain(): Promise<void> {
    const drained = this.#drainInTurn().catch((error) => {
      this.#fail(error);
      return this.done;
    });
    return Promise.race([drained, this.done]);
  }

  async stop(): Promise<void> {
    this.#beginToStop();
    await Promise.allSettled([this.done]);
  }

  status(): Promise<StageStatus[]> {
    return Promise.all(this.#copies.map((copy) => copy.status()));
  }

  async #run(): Promise<void> {
    while (!this.#stopping) {
      await this.#alarm.sleep(WATCH_INTERVAL);
      await this.#checkTopics().catch((error) => this.#fail(error));
    }
    await Promise.all(this.#copies.map((copy) => copy.stop()));
    await this.#pacemaker.close();
    this.#options.cache.close();
    if (this.#failure) throw this.#failure.error;
  }

  #fail(error: unknown): void {
    // A stop closes connections under those who use them.
    if (this.#stopping && error instanceof KafkaFailure) return;
    this.#failure ??= { error };
    this.#beginToStop();
  }

  #beginToStop(): void {
    this.#stopping = true;
    this.#cluster.close();
    this.#alarm.ring();
  }

  /** Records on a partition that no task knows of would never be read. */
  async #checkTopics(): Promise<void> {
    const { plans, partitions } = this.#options;
    const found = await census(
      this.#cluster,
      plans.map(({ name }) => name),
    );
    checkPartitions(plans, found.partitions, partitions);
  }

  /** Stage after stage, and again for as long as a topic that leads back up the pipeline has grown. */
  async #drainInTurn(): Promise<void> {
    for (
      let before: Offsets | undefined, after = await this.#loopEnds();
      !isDeepStrictEqual(before, after);
    ) {
      for (const copy of this.#copies) await copy.drain();
      [before, after] = [after, await this.#loopEnds()];
    }
  }

  #loopEnds(): Promise<Offsets> {
    const { settings, partitions } = this.#options;
    const leadingBack = this.#stages.flatMap(({ inputs }, index) =>
      inputs.filter((topic) => this.#stages.slice(index).some(({ outputs }) => outputs.includes(topic))),
    );
    const all = [...new Set(leadingBack)].flatMap(({ name, ordered }) =>
      partitionsOf(settings.prefix + name, ordered ? 1 : partitions),
    );
    return listOffsets(this.#cluster, all, 'end');
  }
}

import type { Topic } from '../../../events/index.ts';
import { batchSizeOf, type Commit, OpenTask, type TaskOptions } from '../../task/index.ts';
import { type Cluster, idOf, type Offsets, type Partition, Reader } from '../client/index.ts';
import { toOutgoing, toRaw } from '../records.ts';
import { changelogOf, transactionalIdOf } from '../topics/index.ts';
import { Changelog } from './changelog.ts';
import { inputsOf, type StageContext } from './context.ts';
import { Inbox } from './inbox.ts';

/** A task from one take-over to its stop or its first error, after which all of this is dropped. */
export class Tenure {
  readonly #context: StageContext;
  readonly #changelog: Changelog;
  readonly #inbox: Inbox;
  readonly #inputs: Map<string, Topic>;
  #task: OpenTask | undefined;

  private constructor(context: StageContext, changelog: Changelog, inbox: Inbox) {
    this.#context = context;
    this.#changelog = changelog;
    this.#inbox = inbox;
    this.#inputs = new Map(
      context.stage.inputs.map((topic) => [context.settings.prefix + topic.name, topic]),
    );
  }

  /** `wake` is called when a step may find something to do. There is no tenure after a stop. */
  static async begin(
    context: StageContext,
    number: number,
    cluster: Cluster,
    { wake, stopping }: Pick<TaskOptions, 'wake' | 'stopping'>,
  ): Promise<Tenure | undefined> {
    const { stage, settings, partitions, metrics, telemetry, watch } = context;
    const partition = { topic: changelogOf(settings.prefix, stage), partition: number };
    const cache = context.cache.of(idOf(partition));
    const changelog = await Changelog.takeOver({
      cluster,
      partition,
      transactionalId: transactionalIdOf(settings.prefix, stage, number),
      partitions,
      cache,
      removalsKept: context.removalsKept.get(partition.topic) ?? 0,
      onRestored: (records) => metrics.restored.inc(records),
    });

    const onGap = (input: Partition, offsets: number) => {
      metrics.skipped.inc(offsets);
      telemetry.log.error(
        `${stage.name} missed up to ${offsets} records of ${idOf(input)}: retention removed them`,
      );
    };
    const from = changelog.positions;
    const reader = await Reader.open(cluster, { partitions: inputsOf(context, number), from, onGap });
    const tenure = new Tenure(context, changelog, new Inbox(reader, 2 * batchSizeOf(stage), wake));
    try {
      const write = (commit: Commit) => tenure.#write(commit);
      const options = { stage, partition: number, store: cache.state, write, now: () => Date.now() };
      tenure.#task = await OpenTask.open({ ...options, wake, stopping, telemetry, watch });
      return tenure.#task && tenure;
    } finally {
      if (!tenure.#task) tenure.end();
    }
  }

  /** Past all the input that is committed. */
  get positions(): Offsets {
    return this.#inbox.positionsAfter(0);
  }

  /** Records fetched and not yet committed. */
  get waiting(): number {
    return this.#inbox.size;
  }

  get settled(): boolean {
    return this.#task?.settled === true;
  }

  /** With `flush`, the handler lets go of what it holds back, if no input is waiting. */
  async step(flush: boolean): Promise<boolean> {
    const records = this.#inbox
      .first(batchSizeOf(this.#context.stage))
      .map((record) => toRaw(this.#inputs.get(record.topic) as Topic, record));
    return (this.#task as OpenTask).step(records, { draining: flush && records.length === 0 });
  }

  end(): void {
    this.#inbox.close();
    this.#task?.close();
  }

  async #write({ consumed, outputs, changes }: Commit): Promise<void> {
    const { settings, partitions, metrics, onHandled } = this.#context;
    const outgoing = outputs.map((output) => toOutgoing(output, settings.prefix, partitions));
    const observe = metrics.commitSeconds.startTimer();
    await this.#changelog.commit(outgoing, changes, this.#inbox.positionsAfter(consumed.length));
    observe();
    this.#inbox.drop(consumed.length);
    onHandled(consumed.length);
  }
}

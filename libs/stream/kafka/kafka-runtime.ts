import type { Topic } from '../../events/index.ts';
import { formatDuration } from '../../platform/settings/index.ts';
import type { Telemetry } from '../../platform/telemetry/index.ts';
import type {
  Cursor,
  Message,
  PublishOptions,
  ReadOptions,
  Running,
  Runtime,
  StoredRecord,
} from '../runtime.ts';
import type { Stage } from '../stage.ts';
import { encode, type Safeguards } from '../task/index.ts';
import { accessOf, Cluster, longestOutage, Producer, takeCensus } from './client/index.ts';
import { addOutageMetric } from './outage-metric.ts';
import { Pipeline } from './pipeline.ts';
import { endOf, Reading } from './reading.ts';
import { toOutgoing } from './records.ts';
import { Cache } from './task/index.ts';
import { type PlanSettings, type Provided, planTopics, provision, raiseRetention } from './topics/index.ts';

export interface ClusterOptions {
  settings: PlanSettings;
  /** All of these are created before anything is written, so that subscribers find them. */
  topics: readonly Topic[];
  telemetry: Telemetry;
  /** After this signal, an outage is no longer waited out. */
  ending?: AbortSignal;
}

export interface KafkaOptions extends ClusterOptions {
  /** Where stages keep their cache of state. Publishing and reading do not touch it. */
  folder: string;
  /** A guest runs a stage's tasks only while no other kind of copy is there. It drains them wherever they run. */
  guest: boolean;
}

/** Fails at once if no broker lets it in. Once one has, outages are waited out. */
async function reach({ settings, telemetry, ending }: ClusterOptions): Promise<Cluster> {
  const cluster = new Cluster({ ...accessOf(settings, telemetry.log), ending });
  try {
    await cluster.attempt('reach Kafka', () => takeCensus(cluster, []));
    return cluster;
  } catch (error) {
    cluster.close();
    throw error;
  }
}

export async function connect(options: KafkaOptions): Promise<Runtime> {
  return new KafkaRuntime(options, await reach(options));
}

export async function createAll(options: ClusterOptions, stages: readonly Stage[]): Promise<Provided> {
  const { settings, topics } = options;
  const cluster = await reach(options);
  try {
    const plans = planTopics(settings, topics, stages);
    const provided = await provision(cluster, plans, settings.kafka);
    await raiseRetention(cluster, plans);
    return provided;
  } finally {
    cluster.close();
  }
}

class KafkaRuntime implements Runtime {
  readonly #options: KafkaOptions;
  readonly #cluster: Cluster;
  readonly #readings = new Set<Reading>();
  readonly #pipelines: Pipeline[] = [];
  #writer: { producer: Producer; partitions: number } | undefined;
  /** A producer does one thing at a time. */
  #lastPublish: Promise<unknown> = Promise.resolve();
  #closed = false;

  constructor(options: KafkaOptions, cluster: Cluster) {
    this.#options = options;
    this.#cluster = cluster;
    addOutageMetric(options.telemetry.metrics, cluster.access);
  }

  publish<T>(topic: Topic<T>, messages: readonly Message<T>[], options?: PublishOptions): Promise<void> {
    const { prefix } = this.#options.settings;
    const outputs = messages.map(({ key, value }) => encode(topic, key, value));
    const published = this.#lastPublish.then(async () => {
      this.#writer ??= await this.#openWriter();
      const partitions = options?.inOneOrder ? 1 : this.#writer.partitions;
      await this.#writer.producer.send(outputs.map((output) => toOutgoing(output, prefix, partitions)));
    });
    this.#lastPublish = published.catch(() => {
      this.#writer = undefined;
    });
    return published;
  }

  async *read<T>(topic: Topic<T>, options: ReadOptions): AsyncIterable<StoredRecord<T>> {
    if (this.#closed) return;
    const reading = new Reading(new Cluster(this.#cluster.access));
    this.#readings.add(reading);
    try {
      yield* reading.records(topic, this.#options.settings.prefix + topic.name, options);
    } finally {
      this.#readings.delete(reading);
    }
  }

  end(topic: Topic): Promise<Cursor> {
    return endOf(this.#cluster, this.#options.settings.prefix + topic.name);
  }

  async start(stages: readonly Stage[], safeguards: Safeguards = {}): Promise<Running> {
    const { settings, topics, folder, guest, telemetry } = this.#options;
    const plans = planTopics(settings, topics, stages);
    const provided = await provision(this.#cluster, plans, settings.kafka);
    // A guest may have been started without the installation's settings.
    if (!guest) await raiseRetention(this.#cluster, plans);
    const { access } = this.#cluster;
    const cache = new Cache(folder, telemetry.log);
    const pipeline = new Pipeline(stages, {
      ...provided,
      ...safeguards,
      settings,
      access,
      telemetry,
      cache,
      plans,
      guest,
    });
    this.#pipelines.push(pipeline);
    return pipeline;
  }

  problems(): string[] {
    const outage = longestOutage(this.#cluster.access);
    return outage ? [`Kafka has failed for ${formatDuration(outage.lasted)}: ${outage.cause}`] : [];
  }

  async close(): Promise<void> {
    await Promise.all(this.#pipelines.map((pipeline) => pipeline.stop()));
    this.#closed = true;
    for (const reading of this.#readings) reading.close();
    this.#cluster.close();
  }

  async #openWriter(): Promise<{ producer: Producer; partitions: number }> {
    const { settings, topics } = this.#options;
    const { partitions } = await provision(this.#cluster, planTopics(settings, topics), settings.kafka);
    return { producer: await Producer.open(this.#cluster), partitions };
  }
}

import type { Topic } from '../../events/index.ts';
import type { Cursor, ReadOptions, StoredRecord } from '../runtime.ts';
import { Alarm, decode } from '../task/index.ts';
import {
  type Cluster,
  census,
  committedEnds,
  idOf,
  type KafkaRecord,
  type Partition,
  partitionsOf,
  Reader,
} from './client/index.ts';
import { toRaw } from './records.ts';

/** How often a follower looks for a topic that nobody has made yet. */
const LOOK_INTERVAL = 1000;

async function partitionsNamed(cluster: Cluster, name: string): Promise<Partition[]> {
  return partitionsOf(name, (await census(cluster, [name])).partitions.get(name) ?? 0);
}

export async function endOf(cluster: Cluster, name: string): Promise<Cursor> {
  const partitions = await partitionsNamed(cluster, name);
  const ends = await committedEnds(cluster, partitions);
  const last = partitions.map((each) => [each.partition, (ends[idOf(each)] ?? 0) - 1] as const);
  return Object.fromEntries(
    last.flatMap(([partition, offset]) => (offset < 0 ? [] : [[partition, String(offset)]])),
  );
}

/** One reading of a topic, on connections of its own. It joins no group, and creates nothing. */
export class Reading {
  readonly #cluster: Cluster;
  readonly #alarm = new Alarm();
  #closed = false;

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  async *records<T>(topic: Topic<T>, name: string, options: ReadOptions): AsyncIterable<StoredRecord<T>> {
    const { keys, signal } = options;
    const close = () => this.close();
    signal?.addEventListener('abort', close);
    try {
      if (signal?.aborted) return;
      for await (const fetched of this.#fetches(name, options)) {
        for (const record of fetched) {
          if (this.#closed) return;
          if (keys && !keys(record.key?.toString() ?? '')) continue;
          const { key, value, time, partition, offset, problem } = toRaw(topic, record);
          const decoded = problem ? { problem } : decode(topic, value);
          if ('value' in decoded) yield { key, value: decoded.value, time, partition, offset };
        }
      }
    } catch (error) {
      if (!this.#closed) throw error;
    } finally {
      signal?.removeEventListener('abort', close);
      close();
    }
  }

  /** Ends the iteration quietly. */
  close(): void {
    this.#closed = true;
    this.#cluster.close();
    this.#alarm.ring();
  }

  async *#fetches(name: string, { after = {}, follow }: ReadOptions): AsyncIterable<KafkaRecord[]> {
    let partitions = await partitionsNamed(this.#cluster, name);
    while (follow && partitions.length === 0) {
      await this.#alarm.sleep(LOOK_INTERVAL);
      partitions = await partitionsNamed(this.#cluster, name);
    }
    const from = Object.fromEntries(
      Object.entries(after).map(([partition, offset]) => [
        idOf({ topic: name, partition: Number(partition) }),
        Number(offset) + 1,
      ]),
    );
    const reader = await Reader.open(this.#cluster, { partitions, from });
    if (!follow) yield* reader.until(await committedEnds(this.#cluster, partitions));
    while (follow) yield await reader.next();
  }
}

import { readBatches } from './batches.ts';
import type { Cluster } from './cluster.ts';
import { isKafkaError, KafkaFailure } from './failure.ts';
import { committedMessages, type FetchedPartition, requestRecords } from './kafkajs.ts';
import { listOffsets } from './offsets.ts';
import { Outage } from './outage.ts';
import { byTopic, idOf, type Offsets, type Partition, topicsOf } from './partition.ts';

const READ_COMMITTED = 1;
/** For each partition. A larger batch still comes, alone. */
const FETCH_BYTES = 2 ** 20;
/** What the protocol can count. */
const LARGEST_BATCH = 2 ** 31 - 1;
/** How long a broker holds a fetch that has nothing to give. */
const LONG_WAIT = 2000;
/** A fetch from several brokers takes as long as the one with nothing to give. */
const SHARED_WAIT = 100;

export interface KafkaRecord extends Partition {
  offset: number;
  key: Buffer | null;
  value: Buffer | null;
  time: number;
  /** Set on one that stands for a batch which cannot be read. */
  problem?: string | undefined;
}

interface ReaderOptions {
  partitions: readonly Partition[];
  /** A partition that it does not name is read from its start. */
  from: Offsets;
  /** For records that only crosswire writes, and of which none may be passed over: no limit on a batch holds. */
  isState?: boolean;
  /** Told when retention has removed offsets that were yet to be read. Reading goes on after them. */
  onGap?(partition: Partition, offsets: number): void;
}

/** Reads the committed records of some partitions, as a member of no group. */
export class Reader {
  readonly #cluster: Cluster;
  readonly #options: ReaderOptions;
  #positions: Offsets;
  #flowing = true;

  private constructor(cluster: Cluster, options: ReaderOptions, positions: Offsets) {
    this.#cluster = cluster;
    this.#options = options;
    this.#positions = positions;
  }

  static async open(cluster: Cluster, options: ReaderOptions): Promise<Reader> {
    const starts = await listOffsets(cluster, options.partitions, 'start');
    return new Reader(cluster, options, { ...starts, ...options.from });
  }

  /** Past the records given so far, and past the markers and aborted records that follow them. */
  get positions(): Readonly<Offsets> {
    return this.#positions;
  }

  /** The next records, by time as far as each partition's order allows. It may wait a while, and give none. */
  async next(partitions = this.#options.partitions): Promise<KafkaRecord[]> {
    const fetched = await this.#fetch(partitions).catch(async (error) => {
      if (!isKafkaError(error, 'OFFSET_OUT_OF_RANGE')) throw error;
      await this.#skipRemoved();
      return [];
    });
    const positions = { ...this.#positions };
    const timed: [number, KafkaRecord][] = [];
    for (const [topic, answer] of fetched) {
      const { partition } = answer;
      const id = idOf({ topic, partition });
      let latest = 0;
      for (const { offset, key, value, timestamp, problem } of committedMessages(
        answer,
        positions[id] ?? 0,
      )) {
        latest = Math.max(latest, Number(timestamp));
        timed.push([
          latest,
          { topic, partition, offset: Number(offset), key, value, time: Number(timestamp), problem },
        ]);
      }
      // Compaction may have removed a batch's last records, so its header says where it ends.
      const last = answer.messages.at(-1)?.batchContext;
      if (last) positions[id] = Number(last.firstOffset) + last.lastOffsetDelta + 1;
    }
    this.#positions = positions;
    this.#flowing = fetched.some(([, { messages }]) => messages.length > 0);
    return timed.sort(([a], [b]) => a - b).map(([, record]) => record);
  }

  /** The records before the ends, a fetch at a time. It fails if the ends stay out of reach. */
  async *until(ends: Offsets): AsyncIterable<KafkaRecord[]> {
    const endOf = (partition: Partition) => ends[idOf(partition)] ?? 0;
    for (let stall: Outage | undefined; ; ) {
      const behind = this.#options.partitions.filter((each) => this.#positionOf(each) < endOf(each));
      if (behind.length === 0) return;
      const records = await this.next(behind);
      stall = this.#flowing ? undefined : (stall ?? new Outage(this.#cluster.access));
      stall?.pauseAfter(new Error(`${behind.map(idOf).join(', ')} gives no more records, short of its end`));
      yield records.filter((record) => record.offset < endOf(record));
    }
  }

  #positionOf(partition: Partition): number {
    return this.#positions[idOf(partition)] ?? 0;
  }

  async #fetch(partitions: readonly Partition[]): Promise<[topic: string, FetchedPartition][]> {
    const wanted = (each: Partition) => ({
      partition: each.partition,
      fetchOffset: String(this.#positionOf(each)),
      maxBytes: FETCH_BYTES,
    });
    const sharedWait = this.#flowing ? 0 : SHARED_WAIT;
    const most = this.#options.isState ? LARGEST_BATCH : this.#cluster.access.batchLimit;
    const answers = await this.#cluster.persist(`read ${topicsOf(partitions).join(', ')}`, () =>
      this.#cluster.callLeaders(partitions, (broker, led) =>
        requestRecords(
          broker,
          {
            isolationLevel: READ_COMMITTED,
            maxWaitTime: led.length === partitions.length ? LONG_WAIT : sharedWait,
            topics: byTopic(led, wanted),
          },
          (batches) => readBatches(batches, most),
        ),
      ),
    );
    return answers
      .flatMap(({ responses }) => responses)
      .flatMap(({ topicName, partitions }) =>
        partitions.map((each) => [topicName, each] as [string, typeof each]),
      );
  }

  async #skipRemoved(): Promise<void> {
    const { partitions, onGap } = this.#options;
    const starts = await listOffsets(this.#cluster, partitions, 'start');
    const ends = await listOffsets(this.#cluster, partitions, 'end');
    for (const partition of partitions) {
      const [id, position] = [idOf(partition), this.#positionOf(partition)];
      const [start = 0, end = 0] = [starts[id], ends[id]];
      if (position > end) {
        throw new KafkaFailure(
          `${id} was read up to offset ${position}, and now ends at ${end}: the topic has been made anew, or ` +
            'the brokers have lost records. Start afresh with another --prefix',
        );
      }
      if (position >= start) continue;
      onGap?.(partition, start - position);
      this.#positions = { ...this.#positions, [id]: start };
    }
  }
}

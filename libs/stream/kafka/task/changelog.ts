import { randomUUID } from 'node:crypto';
import { Failure } from '../../../platform/errors/index.ts';
import type { Change } from '../../state/index.ts';
import {
  type Cluster,
  idOf,
  type Offsets,
  type Outgoing,
  type Partition,
  Producer,
  Reader,
} from '../client/index.ts';
import { START_AFRESH } from '../topics/index.ts';
import type { TaskCache } from './cache.ts';

/** Of the changelog's records. Format 2 adds only that a stage's state carries its version, which 1 would not heed. */
const FORMAT = 2;
/** Every key of state has a slash in it, and these have none. */
const BARRIER = 'barrier';
const CHECKPOINT = 'checkpoint';

/** The last record of every commit. */
interface Checkpoint {
  format: number;
  /** Drawn at the first commit. It tells this changelog from another of the same name. */
  lineage: string;
  /** The partition count that the keys were spread by. */
  partitions: number;
  positions: Offsets;
}

type Found = Checkpoint & { offset: number };

export interface ChangelogOptions {
  cluster: Cluster;
  partition: Partition;
  transactionalId: string;
  partitions: number;
  cache: TaskCache;
  /** For how long the topic keeps a removal, in milliseconds. */
  removalsKept: number;
  onRestored(records: number): void;
}

/** A task's partition of its stage's changelog, and the sole right to commit as that task. */
export class Changelog {
  /** Where the task's input resumes. */
  readonly positions: Offsets;
  readonly #options: ChangelogOptions;
  readonly #producer: Producer;
  readonly #lineage: string;

  private constructor(options: ChangelogOptions, producer: Producer, latest: Found | undefined) {
    this.#options = options;
    this.#producer = producer;
    this.#lineage = latest?.lineage ?? randomUUID();
    this.positions = latest?.positions ?? {};
  }

  /** Fences the former owner, and brings the cache up to its last commit. */
  static async takeOver(options: ChangelogOptions): Promise<Changelog> {
    const { cluster, partition, transactionalId, cache } = options;

    // 1. From here on the former owner can commit nothing, and what it left open is aborted.
    const producer = await Producer.open(cluster, transactionalId);

    // 2. So all that was ever committed lies before this record.
    const barrier = await producer.commit([{ ...partition, key: BARRIER, value: '' }]);

    // 3. The cache catches up if it can, and is filled anew if not.
    let latest = await catchUp(options, barrier);
    if (!latest) {
      cache.clear();
      latest = await replay(options, {}, barrier);
    }
    if (latest) cache.apply([], { offset: latest.offset, lineage: latest.lineage, time: Date.now() });
    return new Changelog(options, producer, latest);
  }

  /** After a failure, the task must be taken over anew: only the changelog knows whether this was committed. */
  async commit(outputs: readonly Outgoing[], changes: readonly Change[], positions: Offsets): Promise<void> {
    const { partition, partitions, cache } = this.#options;
    const lineage = this.#lineage;
    const checkpoint: Checkpoint = { format: FORMAT, lineage, partitions, positions };
    const asBuffer = (value: Uint8Array) => Buffer.from(value.buffer, value.byteOffset, value.byteLength);

    // 1. Outputs, state and positions, in one transaction. After a failure in it, the next owner aborts it.
    const written = await this.#producer.commit([
      ...outputs,
      ...changes.map(([key, value]) => ({ ...partition, key, value: value && asBuffer(value) })),
      { ...partition, key: CHECKPOINT, value: JSON.stringify(checkpoint) },
    ]);

    // 2. The cache. After a failure here it is behind, never ahead, and catches up from the changelog.
    cache.apply(changes, { offset: written[idOf(partition)] as number, lineage, time: Date.now() });
  }
}

/** Returns nothing if the cache is empty, too old, or of another changelog. */
async function catchUp(options: ChangelogOptions, barrier: Offsets): Promise<Found | undefined> {
  const { mark } = options.cache;
  if (!mark || Date.now() - mark.time > options.removalsKept / 2) return undefined;
  // Reading begins with the marked checkpoint itself, so it meets that one or a later.
  const latest = await replay(options, { [idOf(options.partition)]: mark.offset }, barrier);
  return latest?.lineage === mark.lineage ? latest : undefined;
}

async function replay(
  options: ChangelogOptions,
  from: Offsets,
  barrier: Offsets,
): Promise<Found | undefined> {
  const { cluster, partition, cache, onRestored } = options;
  const reader = await Reader.open(cluster, { partitions: [partition], from, isState: true });
  let latest: Found | undefined;
  for await (const records of reader.until(barrier)) {
    const changes: Change[] = [];
    for (const { key, value, offset, problem } of records) {
      if (problem) throw new Failure(`cannot restore state from ${partition.topic}: ${problem}`);
      const name = String(key);
      if (name === CHECKPOINT) latest = { ...usable(JSON.parse(String(value)), options), offset };
      else if (name !== BARRIER) changes.push([name, value]);
    }
    cache.apply(changes);
    onRestored(changes.length);
  }
  return latest;
}

function usable(checkpoint: Checkpoint, { partition: { topic }, partitions }: ChangelogOptions): Checkpoint {
  if (checkpoint.format > FORMAT) {
    throw new Failure(
      `${topic} has format ${checkpoint.format}, and this crosswire reads up to ${FORMAT}: upgrade it`,
    );
  }
  if (checkpoint.partitions !== partitions) {
    throw new Failure(
      `the topics have ${partitions} partitions, and had ${checkpoint.partitions} when ${topic} was written. ${START_AFRESH}`,
    );
  }
  return checkpoint;
}

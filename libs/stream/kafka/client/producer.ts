import kafkajs, { type Message } from 'kafkajs';
import type { Cluster } from './cluster.ts';
import { isKafkaError, type KafkaFailure } from './failure.ts';
import type { Broker, ProducerIdentity } from './kafkajs.ts';
import { listOffsets } from './offsets.ts';
import { byTopic, idOf, type Offsets, type Partition, topicsOf } from './partition.ts';

/** Half of a broker's default limit for a batch. A larger record goes alone, and compressed. */
const BATCH_BYTES = 2 ** 19;
/** With a header. */
const RECORD_OVERHEAD = 72;
/** A transaction is opened only once all of it is ready to send, so this only has to end a dead one. */
const TRANSACTION_TIMEOUT = 60_000;
const SEQUENCE_LIMIT = 2 ** 31;

export interface Outgoing extends Partition {
  key: string;
  value: string | Buffer | null;
  headers?: Record<string, string> | undefined;
}

interface Batch extends Partition {
  messages: Message[];
  bytes: number;
}

/** Records as requests to make in turn, each with at most one batch for a partition. */
function inRounds(records: readonly Outgoing[]): Batch[][] {
  const rounds: Batch[][] = [];
  const latest = new Map<string, { batch: Batch; round: number }>();
  for (const { topic, partition, key, value, headers } of records) {
    const id = idOf({ topic, partition });
    const bytes = RECORD_OVERHEAD + Buffer.byteLength(key) + Buffer.byteLength(value ?? '');
    let open = latest.get(id);
    if (!open || open.batch.bytes + bytes > BATCH_BYTES) {
      open = { batch: { topic, partition, messages: [], bytes: 0 }, round: open ? open.round + 1 : 0 };
      latest.set(id, open);
      rounds[open.round] = [...(rounds[open.round] ?? []), open.batch];
    }
    open.batch.messages.push({ key, value, headers });
    open.batch.bytes += bytes;
  }
  return rounds;
}

/** Writes records once each, and in order. It does one thing at a time, and after a failure must be dropped. */
export class Producer {
  readonly #cluster: Cluster;
  readonly #identity: ProducerIdentity;
  readonly #sequences = new Map<string, number>();

  private constructor(cluster: Cluster, identity: ProducerIdentity) {
    this.#cluster = cluster;
    this.#identity = identity;
  }

  /** Taking a transactional id fences whoever had it, and first ends the transaction that they left open. */
  static async open(cluster: Cluster, transactionalId?: string): Promise<Producer> {
    const init = (broker: Broker) =>
      broker.initProducerId({ transactionalId, transactionTimeout: TRANSACTION_TIMEOUT });
    const { producerId, producerEpoch } = await (transactionalId
      ? cluster.persist(`take the transactional id ${transactionalId}`, () =>
          cluster.callCoordinator({ kind: 'transaction', id: transactionalId }, init),
        )
      : cluster.persist('begin to write', () => cluster.callAny(init)));
    return new Producer(cluster, { producerId, producerEpoch, transactionalId });
  }

  /** Writes outside any transaction. A batch that is sent again keeps its sequence number, and is kept once. */
  async send(records: readonly Outgoing[]): Promise<void> {
    for (const round of inRounds(records)) await this.#produce(round, (failure) => failure.passing);
  }

  /**
   * Commits the records in one transaction, and returns the offset of the last in each partition. A request
   * whose fate is unknown is never repeated: it could still arrive, and land in the next transaction.
   */
  async commit(records: readonly Outgoing[]): Promise<Offsets> {
    const rounds = inRounds(records);
    const id = this.#identity.transactionalId ?? '';
    const formerStillEnding = (failure: KafkaFailure) => isKafkaError(failure, 'CONCURRENT_TRANSACTIONS');
    const coordinate = (request: (broker: Broker) => Promise<unknown>) =>
      this.#cluster.persist(
        `commit as ${id}`,
        () => this.#cluster.callCoordinator({ kind: 'transaction', id }, request),
        formerStillEnding,
      );

    await this.#awaitLeaders(rounds[0] ?? []);
    const topics = byTopic(rounds[0] ?? [], ({ partition }) => partition);
    await coordinate((broker) => broker.addPartitionsToTxn({ ...this.#identity, topics }));
    const lastOffsets: Offsets = {};
    for (const round of rounds) Object.assign(lastOffsets, await this.#produce(round, formerStillEnding));
    await coordinate((broker) => broker.endTxn({ ...this.#identity, transactionResult: true }));
    return lastOffsets;
  }

  /**
   * A new topic is listed a moment before its leaders take writes. A transaction that meets one then fails, and
   * the broker can take 30 s to abort it. So a partition must have answered before its first transaction begins.
   */
  async #awaitLeaders(partitions: readonly Partition[]): Promise<void> {
    const untried = partitions.filter((partition) => !this.#sequences.has(idOf(partition)));
    if (untried.length > 0) await listOffsets(this.#cluster, untried, 'end');
  }

  async #produce(round: Batch[], passes: (failure: KafkaFailure) => boolean): Promise<Offsets> {
    const { GZIP, None } = kafkajs.CompressionTypes;
    const sequenceOf = (batch: Batch) => this.#sequences.get(idOf(batch)) ?? 0;
    const produce = (broker: Broker, led: Batch[]) =>
      broker.produce({
        ...this.#identity,
        compression: led.some(({ bytes }) => bytes > BATCH_BYTES) ? GZIP : None,
        topicData: byTopic(led, (batch) => ({ ...batch, firstSequence: sequenceOf(batch) })),
      });
    const what = `write to ${topicsOf(round).join(', ')}`;
    const answers = await this.#cluster.persist(
      what,
      () => this.#cluster.callLeaders(round, produce),
      passes,
    );

    const offsets: Offsets = {};
    for (const { topicName: topic, partitions } of answers.flatMap(({ topics }) => topics)) {
      for (const { partition, baseOffset } of partitions)
        offsets[idOf({ topic, partition })] = Number(baseOffset);
    }
    for (const batch of round) {
      this.#sequences.set(idOf(batch), (sequenceOf(batch) + batch.messages.length) % SEQUENCE_LIMIT);
      offsets[idOf(batch)] = (offsets[idOf(batch)] ?? 0) + batch.messages.length - 1;
    }
    return offsets;
  }
}

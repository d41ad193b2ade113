/**
 * The layer of kafkajs that speaks the protocol. Its producer and consumer are not used: the producer's retries
 * can repeat or drop records when a send spans brokers, and the consumer cannot read without joining a group.
 * The package's types leave this layer out, so they are given here, for the one version that is bundled.
 */
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import type {
  CompressionTypes,
  DescribeConfigResponse,
  ITopicConfig,
  Mechanism,
  Message,
  SASLOptions,
} from 'kafkajs';

export type ByTopic<Partition> = { topic: string; partitions: ({ partition: number } & Partition)[] }[];

export interface ProducerIdentity {
  producerId: string;
  producerEpoch: number;
  transactionalId?: string;
}

export interface Member {
  memberId: string;
  memberMetadata: Buffer;
}

export interface BrokerAddress {
  host: string;
  port: number;
}

export interface Metadata {
  brokers: ({ nodeId: number } & BrokerAddress)[];
  controllerId: number;
  topicMetadata: {
    topic: string;
    topicErrorCode: number;
    partitionMetadata: { partitionId: number; leader: number }[];
  }[];
}

export interface FetchedMessage {
  offset: string;
  timestamp: string;
  key: Buffer | null;
  value: Buffer | null;
  batchContext: { firstOffset: string; lastOffsetDelta: number };
  /** Set on one that stands for a batch which cannot be read. */
  problem?: string;
}

export interface FetchedPartition {
  partition: number;
  /** Aborted records and control records among them. */
  messages: FetchedMessage[];
}

export interface Generation {
  groupId: string;
  groupGenerationId: number;
  memberId: string;
}

interface Exchange {
  request: { apiVersion: number };
  response: { decode(bytes: Buffer): unknown; parse(decoded: unknown): unknown };
}

interface ConnectionPool {
  send(exchange: Exchange): Promise<unknown>;
}

export interface Broker {
  readonly connectionPool: ConnectionPool;
  connect(): Promise<void>;
  /** What makes the exchanges of one kind, in the version that was agreed on. */
  lookupRequest(apiKey: number, versions: unknown): (request: unknown) => Exchange;
  createTopics(request: { topics: ITopicConfig[]; timeout: number }): Promise<{
    topicErrors: { topic: string; errorCode: number; errorMessage?: string | null }[];
  }>;
  describeConfigs(request: {
    resources: { type: number; name: string; configNames: string[] }[];
  }): Promise<DescribeConfigResponse>;
  findGroupCoordinator(request: {
    groupId: string;
    coordinatorType: number;
  }): Promise<{ coordinator: BrokerAddress }>;
  listOffsets(request: {
    isolationLevel: number;
    topics: ByTopic<{ timestamp: number }>;
  }): Promise<{ responses: ByTopic<{ offset: string }> }>;
  fetch(request: {
    isolationLevel: number;
    maxWaitTime: number;
    topics: ByTopic<{ fetchOffset: string; maxBytes: number }>;
  }): Promise<{ responses: { topicName: string; partitions: FetchedPartition[] }[] }>;
  initProducerId(request: {
    transactionalId?: string;
    transactionTimeout: number;
  }): Promise<ProducerIdentity>;
  addPartitionsToTxn(
    request: ProducerIdentity & { topics: { topic: string; partitions: number[] }[] },
  ): Promise<unknown>;
  produce(
    request: ProducerIdentity & {
      compression: CompressionTypes;
      topicData: ByTopic<{ firstSequence: number; messages: Message[] }>;
    },
  ): Promise<{ topics: { topicName: string; partitions: { partition: number; baseOffset: string }[] }[] }>;
  endTxn(request: ProducerIdentity & { transactionResult: boolean }): Promise<unknown>;
  joinGroup(request: {
    groupId: string;
    memberId: string;
    sessionTimeout: number;
    rebalanceTimeout: number;
    groupProtocols: { name: string; metadata: Buffer }[];
  }): Promise<{ generationId: number; leaderId: string; memberId: string; members: Member[] }>;
  syncGroup(request: {
    groupId: string;
    generationId: number;
    memberId: string;
    groupAssignment: { memberId: string; memberAssignment: Buffer }[];
  }): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: Generation): Promise<unknown>;
  leaveGroup(request: Generation): Promise<unknown>;
  offsetCommit(request: Generation & { topics: ByTopic<{ offset: string }> }): Promise<unknown>;
  offsetFetch(request: {
    groupId: string;
    topics: ByTopic<object>;
  }): Promise<{ responses: ByTopic<{ offset: string }> }>;
}

interface PoolOptions extends BrokerAddress {
  clientId: string;
  sasl?: SASLOptions | Mechanism;
  socketFactory(options: { onConnect(): void }): Socket;
  connectionTimeout: number;
}

const require = createRequire(import.meta.url);
const Batch = require('kafkajs/src/consumer/batch');
const BrokerClass = require('kafkajs/src/broker');
const Decoder = require('kafkajs/src/protocol/decoder');
const decodeRecordBatch = require('kafkajs/src/protocol/recordBatch/v0/decoder');
const Encoder = require('kafkajs/src/protocol/encoder');
const Pool = require('kafkajs/src/network/connectionPool');
const metadataProtocol = require('kafkajs/src/protocol/requests/metadata');

const ignore = () => {};
const logger = { debug: ignore, info: ignore, warn: ignore, error: ignore, namespace: () => logger };

export const errorFromCode: (code: number) => Error =
  require('kafkajs/src/protocol/error').createErrorFromCode;

/** The hash by which Java's client picks a key's partition. */
export const murmur2: (key: string) => number = require('kafkajs/src/producer/partitioners/default/murmur2');

/** It enforces no time limit on requests: doing so costs a fast timer for each connection. */
export function createBroker(options: PoolOptions): Broker {
  const connectionPool = new Pool({ ...options, logger, requestTimeout: 0, enforceRequestTimeout: false });
  return new BrokerClass({ connectionPool, logger });
}

/** Keeps each topic's error beside it, where kafkajs would throw the first without its topic's name. */
export function requestMetadata(broker: Broker, topics: string[]): Promise<Metadata> {
  const exchange = metadataProtocol.protocol({ version: 6 })({ topics, allowAutoTopicCreation: false });
  const response = { ...exchange.response, parse: (decoded: unknown) => decoded };
  return broker.connectionPool.send({ ...exchange, response }) as Promise<Metadata>;
}

/** The broker, with another way of reading its answers. */
function reading(broker: Broker, own: (exchange: Exchange) => Partial<Exchange['response']>): Broker {
  const lookupRequest: Broker['lookupRequest'] = (apiKey, versions) => (request) => {
    const exchange = broker.lookupRequest(apiKey, versions)(request);
    return { ...exchange, response: { ...exchange.response, ...own(exchange) } };
  };
  return Object.assign(Object.create(broker), { lookupRequest });
}

/** Gives each topic's error with the broker's own words, which kafkajs would drop. */
export function requestTopics(broker: Broker, request: Parameters<Broker['createTopics']>[0]) {
  return reading(broker, () => ({ parse: (decoded) => decoded })).createTopics(request);
}

/** A fetch whose batches `read` decodes. It reads versions 4 to 11, which are those with transactions. */
export function requestRecords(
  broker: Broker,
  request: Parameters<Broker['fetch']>[0],
  read: (batches: Buffer) => Promise<FetchedMessage[]>,
) {
  async function decode(bytes: Buffer, version: number) {
    const decoder = new Decoder(bytes);
    const long = () => decoder.readInt64().toString();
    const partitionOf = async () => ({
      partition: decoder.readInt32(),
      errorCode: decoder.readInt16(),
      highWatermark: long(),
      lastStableOffset: long(),
      lastStartOffset: version >= 5 ? long() : undefined,
      abortedTransactions: decoder.readArray(() => ({ producerId: long(), firstOffset: long() })),
      preferredReadReplica: version >= 11 ? decoder.readInt32() : undefined,
      messages: await read(decoder.readBytes() ?? Buffer.alloc(0)),
    });
    const throttled = decoder.readInt32();
    // The error and the id of a fetch session, which we never open.
    if (version >= 7) decoder.forward(6);
    const responses = await decoder.readArrayAsync(async () => ({
      topicName: decoder.readString(),
      partitions: await decoder.readArrayAsync(partitionOf),
    }));
    return { clientSideThrottleTime: version >= 8 ? throttled : 0, responses };
  }
  return reading(broker, ({ request: { apiVersion } }) => ({
    decode: (bytes) => decode(bytes, apiVersion),
  })).fetch(request);
}

export async function decodeBatch(batch: Buffer): Promise<FetchedMessage[]> {
  return (await decodeRecordBatch(new Decoder(batch))).records;
}

/** Version 0 of IncrementalAlterConfigs. kafkajs has only AlterConfigs, which resets every setting that it does not name. */
export function requestTopicSetting(broker: Broker, topic: string, name: string, value: string) {
  const [TOPIC, SET, VALIDATE_ONLY] = [2, 0, false];
  const setting = new Encoder().writeString(name).writeInt8(SET).writeString(value);
  const resource = new Encoder().writeInt8(TOPIC).writeString(topic).writeArray([setting]);
  const body = new Encoder().writeArray([resource]).writeBoolean(VALIDATE_ONLY);
  const request = { apiKey: 44, apiVersion: 0, apiName: 'IncrementalAlterConfigs', encode: async () => body };
  const response = {
    decode(bytes: Buffer) {
      const decoder = new Decoder(bytes);
      // The time of throttling, and the number of answers.
      decoder.forward(8);
      return { code: decoder.readInt16(), message: decoder.readString() };
    },
    parse: (decoded: unknown) => decoded,
  };
  return broker.connectionPool.send({ request, response }) as Promise<{
    code: number;
    message: string | null;
  }>;
}

/** What a read-committed consumer may see of a fetch that began at `offset`. */
export function committedMessages(fetched: FetchedPartition, offset: number): FetchedMessage[] {
  return new Batch('', String(offset), fetched).messages;
}

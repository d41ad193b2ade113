import { Alarm } from '../../task/index.ts';
import type { Access } from './access.ts';
import { explain, KafkaFailure } from './failure.ts';
import { type Broker, type BrokerAddress, errorFromCode, type Metadata, requestMetadata } from './kafkajs.ts';
import { Link, nameOf } from './link.ts';
import { Outage } from './outage.ts';
import type { Partition } from './partition.ts';

/** A broker may take 30 s to say that a write failed. */
const REQUEST_TIME = 40_000;
const METADATA_TIME = 10_000;
const COORDINATOR_TYPES = { group: 0, transaction: 1 };

type Coordinated = { kind: keyof typeof COORDINATOR_TYPES; id: string };

/**
 * Connections to the brokers, and the knowledge of which one to ask. A broker answers a connection's requests
 * in turn, so whoever makes requests that wait, such as a fetch or a join, has a Cluster of its own.
 */
export class Cluster {
  readonly access: Access;
  readonly #links = new Map<string, Link>();
  readonly #leaders = new Map<string, (BrokerAddress | undefined)[]>();
  readonly #coordinators = new Map<string, BrokerAddress>();
  readonly #pause = new Alarm();
  #brokers: BrokerAddress[] = [];
  #closed = false;

  constructor(access: Access) {
    this.access = access;
  }

  /** One try at doing `what`. After a failure, the next try asks anew which broker is in charge. */
  async attempt<T>(what: string, action: () => Promise<T>): Promise<T> {
    try {
      return await action();
    } catch (error) {
      const failure = explain(what, error);
      if (failure.type !== 'CONCURRENT_TRANSACTIONS') {
        this.#leaders.clear();
        this.#coordinators.clear();
      }
      throw failure;
    }
  }

  /** Tries again after each failure that `passes`, until the outage limit. */
  async persist<T>(
    what: string,
    action: () => Promise<T>,
    passes = (failure: KafkaFailure) => failure.passing,
  ): Promise<T> {
    let outage: Outage | undefined;
    try {
      for (;;) {
        try {
          return await this.attempt(what, action);
        } catch (error) {
          if (this.#closed || !passes(error as KafkaFailure)) throw error;
          outage ??= Outage.begin(this.access);
          await this.#pause.sleep(outage.pauseAfter(error as KafkaFailure));
        }
      }
    } finally {
      outage?.end();
    }
  }

  async call<T>(to: BrokerAddress, request: (broker: Broker) => Promise<T>, time = REQUEST_TIME): Promise<T> {
    if (this.#closed) throw new KafkaFailure('the connection to Kafka has been closed');
    let link = this.#links.get(nameOf(to));
    if (!link || link.ended) {
      link = new Link(to, this.access);
      this.#links.set(nameOf(to), link);
    }
    return link.call(request, time);
  }

  /** Asks the first broker that can be reached, beginning with those that are connected. */
  async callAny<T>(request: (broker: Broker) => Promise<T>): Promise<T> {
    const known = new Map([...this.access.seeds, ...this.#brokers].map((broker) => [nameOf(broker), broker]));
    const rank = (name: string) => Number(this.#links.get(name)?.ended ?? 0.5);
    const messages = [];
    for (const [, broker] of [...known].sort(([a], [b]) => rank(a) - rank(b))) {
      try {
        return await this.call(broker, request, METADATA_TIME);
      } catch (error) {
        if (!(error instanceof KafkaFailure && error.passing)) throw error;
        messages.push(error.message);
      }
    }
    throw new KafkaFailure(messages.join('; '), { passing: true });
  }

  async callCoordinator<T>(
    { kind, id }: Coordinated,
    request: (broker: Broker) => Promise<T>,
    wait = 0,
  ): Promise<T> {
    const wanted = { groupId: id, coordinatorType: COORDINATOR_TYPES[kind] };
    const coordinator =
      this.#coordinators.get(`${kind} ${id}`) ??
      (await this.callAny((broker) => broker.findGroupCoordinator(wanted))).coordinator;
    this.#coordinators.set(`${kind} ${id}`, coordinator);
    return this.call(coordinator, request, REQUEST_TIME + wait);
  }

  /** Gives each broker the partitions that it leads, and waits for all to answer, even if one fails. */
  async callLeaders<P extends Partition, T>(
    partitions: readonly P[],
    request: (broker: Broker, led: P[]) => Promise<T>,
  ): Promise<T[]> {
    const shares = new Map<string, { leader: BrokerAddress; led: P[] }>();
    for (const partition of partitions) {
      const leader = await this.#leaderOf(partition);
      const share = shares.get(nameOf(leader)) ?? { leader, led: [] };
      shares.set(nameOf(leader), share);
      share.led.push(partition);
    }
    const answers = [...shares.values()].map(({ leader, led }) =>
      this.call(leader, (to) => request(to, led)),
    );
    await Promise.allSettled(answers);
    return Promise.all(answers);
  }

  async metadata(topics: string[]): Promise<Metadata> {
    const metadata = await this.callAny((broker) => requestMetadata(broker, topics));
    this.#brokers = metadata.brokers;
    return metadata;
  }

  /** Requests under way fail. */
  close(): void {
    this.#closed = true;
    for (const link of this.#links.values()) link.end(new Error('Closed connection'));
    this.#pause.ring();
  }

  async #leaderOf({ topic, partition }: Partition): Promise<BrokerAddress> {
    let leaders = this.#leaders.get(topic);
    if (!leaders) {
      const { brokers, topicMetadata } = await this.metadata([topic]);
      const [{ topicErrorCode = 0, partitionMetadata = [] } = {}] = topicMetadata;
      if (topicErrorCode) throw explain(`use the topic ${topic}`, errorFromCode(topicErrorCode));
      leaders = [];
      for (const { partitionId, leader } of partitionMetadata) {
        leaders[partitionId] = brokers.find(({ nodeId }) => nodeId === leader);
      }
      this.#leaders.set(topic, leaders);
    }
    const leader = leaders[partition];
    if (!leader)
      throw new KafkaFailure(`partition ${partition} of ${topic} has no leader`, { passing: true });
    return leader;
  }
}

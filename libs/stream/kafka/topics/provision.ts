import { Failure, messageOf } from '../../../platform/errors/index.ts';
import type { KafkaSettings } from '../../../platform/settings/index.ts';
import { type Cluster, census, createTopics, isKafkaError, settingsOf } from '../client/index.ts';
import { DEFAULT_PARTITIONS, durability, MOST_REPLICAS, type TopicPlan } from './plan.ts';

const WATCHED = ['cleanup.policy', 'unclean.leader.election.enable', 'delete.retention.ms'];

/**
 * What managed services keep for themselves, and topics can do without: unclean elections are off by default, and
 * that is checked afterwards.
 */
const DISPENSABLE = [
  'unclean.leader.election.enable',
  'segment.bytes',
  'segment.ms',
  'message.timestamp.type',
];

export const START_AFRESH =
  'A key cannot change partitions without losing its state. Start afresh with another --prefix, and replay ' +
  'what is needed into it';

const WAY_OUT = `${START_AFRESH}. A topic that was never used can be deleted instead, and is made anew`;

export interface Provided {
  /** The partitions of every topic that has more than one. */
  partitions: number;
  /** For how long each compacted topic keeps a removal, in milliseconds. */
  removalsKept: Map<string, number>;
}

/** The count that most of the topics have, and so the one that they were made with. */
function commonCount(plans: readonly TopicPlan[], found: Map<string, number>): number | undefined {
  const counts = plans.flatMap(({ name, single }) => (single ? [] : (found.get(name) ?? [])));
  const votes = (count: number) => counts.filter((other) => other === count).length;
  return counts.sort((a, b) => votes(b) - votes(a) || a - b)[0];
}

/** Refuses the topics that exist with another number of partitions than they must have. */
export function checkPartitions(
  plans: readonly TopicPlan[],
  found: Map<string, number>,
  partitions: number,
): void {
  const wrong = plans.flatMap(({ name, single }) => {
    const [has, needs] = [found.get(name), single ? 1 : partitions];
    return has === undefined || has === needs ? [] : [`${name} has ${has} partitions and must have ${needs}`];
  });
  if (wrong.length === 0) return;
  throw new Failure(`${wrong.join('\n')}\n${WAY_OUT}`);
}

function settlePartitions(plans: readonly TopicPlan[], found: Map<string, number>, wanted?: number): number {
  const partitions = commonCount(plans, found) ?? wanted ?? DEFAULT_PARTITIONS;
  checkPartitions(plans, found, partitions);
  if (wanted === undefined || wanted === partitions) return partitions;
  throw new Failure(
    `kafka.partitions is ${wanted}, and the topics have ${partitions}. Leave the setting out to keep that.\n${WAY_OUT}`,
  );
}

function checkSettings(plans: readonly TopicPlan[], found: Map<string, Record<string, string>>): void {
  const wrong = plans.flatMap(({ name, config }) => {
    const needed = { 'cleanup.policy': config['cleanup.policy'], 'unclean.leader.election.enable': 'false' };
    return Object.entries(needed)
      .map(([setting, needs]) => ({ setting, needs, has: found.get(name)?.[setting] ?? needs }))
      .filter(({ needs, has }) => has !== needs)
      .map(({ setting, needs, has }) => `${name} has ${setting}=${has} and must have ${needs}`);
  });
  if (wrong.length === 0) return;
  throw new Failure(
    `${wrong.join('\n')}\nRecords could be lost. Change that with kafka-configs.sh --alter, or use another --prefix`,
  );
}

function create(
  cluster: Cluster,
  plans: readonly TopicPlan[],
  partitions: number,
  replicas: number,
  leftOut: ReadonlySet<string>,
) {
  const topics = plans.map(({ name, single, config }) => ({
    topic: name,
    numPartitions: single ? 1 : partitions,
    replicationFactor: replicas,
    configEntries: Object.entries({ ...config, ...durability(replicas) })
      .filter(([name]) => !leftOut.has(name))
      .map(([name, value]) => ({ name, value: String(value) })),
  }));
  return createTopics(cluster, topics);
}

/** The settings to leave out after a refusal: those that it names, or all that can be if it names none. */
function refusedIn(error: unknown, leftOut: ReadonlySet<string>): string[] {
  if (!isKafkaError(error, 'POLICY_VIOLATION', 'INVALID_CONFIG')) return [];
  const left = DISPENSABLE.filter((name) => !leftOut.has(name));
  const named = left.filter((name) => messageOf(error).includes(name));
  return named.length > 0 ? named : left;
}

/** Creates the topics that are missing, and refuses those that would break the guarantees. */
export async function provision(
  cluster: Cluster,
  plans: readonly TopicPlan[],
  settings: KafkaSettings['kafka'],
): Promise<Provided> {
  const names = plans.map(({ name }) => name);
  const leftOut = new Set<string>();
  for (;;) {
    const { brokers, partitions: found } = await census(cluster, names);
    const partitions = settlePartitions(plans, found, settings.partitions);
    const missing = plans.filter(({ name }) => !found.has(name));
    if (missing.length === 0) {
      const configs = await settingsOf(cluster, names, WATCHED);
      checkSettings(plans, configs);
      if (leftOut.size > 0)
        cluster.access.log.info(
          `by the brokers' policy, the new topics have their defaults for ${[...leftOut].join(', ')}`,
        );
      const kept = [...configs].map(
        ([name, config]) => [name, Number(config['delete.retention.ms'])] as const,
      );
      return { partitions, removalsKept: new Map(kept) };
    }
    // Of two processes that race with different settings, the one that makes the first topic decides the count.
    const first = commonCount(plans, found) === undefined ? missing.find(({ single }) => !single) : undefined;
    const replicas = settings.replication ?? Math.min(brokers, MOST_REPLICAS);
    await create(cluster, first ? [first] : missing, partitions, replicas, leftOut).catch((error) => {
      const refused = refusedIn(error, leftOut);
      if (refused.length === 0) throw error;
      for (const name of refused) leftOut.add(name);
    });
  }
}

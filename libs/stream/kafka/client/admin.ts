import kafkajs, { type ITopicConfig } from 'kafkajs';
import type { Cluster } from './cluster.ts';
import { explain, KafkaFailure } from './failure.ts';
import { errorFromCode, requestTopicSetting, requestTopics } from './kafkajs.ts';

const UNKNOWN_TOPIC = 3;
const TOPIC_EXISTS = 36;
const CREATE_TIME = 30_000;

export interface Census {
  brokers: number;
  /** How many partitions each topic has. One that does not exist is left out. */
  partitions: Map<string, number>;
}

/** One try. */
export async function takeCensus(cluster: Cluster, topics: string[]): Promise<Census> {
  const { brokers, topicMetadata } = await cluster.metadata(topics);
  const partitions = new Map<string, number>();
  for (const { topic, topicErrorCode, partitionMetadata } of topicMetadata) {
    if (topicErrorCode === UNKNOWN_TOPIC) continue;
    if (topicErrorCode) throw explain(`use the topic ${topic}`, errorFromCode(topicErrorCode));
    partitions.set(topic, partitionMetadata.length);
  }
  return { brokers: brokers.length, partitions };
}

export function census(cluster: Cluster, topics: string[]): Promise<Census> {
  return cluster.persist('look up topics', () => takeCensus(cluster, topics));
}

/** Creates the topics, unless another process is quicker, and waits until they can be seen. */
export async function createTopics(cluster: Cluster, topics: ITopicConfig[]): Promise<void> {
  const names = topics.map(({ topic }) => topic);
  await cluster.persist('create topics', async () => {
    const { brokers, controllerId } = await cluster.metadata(names);
    const controller = brokers.find(({ nodeId }) => nodeId === controllerId);
    if (!controller) throw new KafkaFailure('the cluster has no controller', { passing: true });
    const { topicErrors } = await cluster.call(controller, (broker) =>
      requestTopics(broker, { topics, timeout: CREATE_TIME }),
    );
    const refused = topicErrors.filter(({ errorCode }) => errorCode && errorCode !== TOPIC_EXISTS);
    if (!refused[0]) return;
    const error = errorFromCode(refused[0].errorCode);
    error.message = refused[0].errorMessage || error.message;
    throw explain(`create ${refused.map(({ topic }) => topic).join(', ')}`, error);
  });
  await cluster.persist('look up topics', async () => {
    const { partitions } = await takeCensus(cluster, names);
    const unseen = names.find((name) => !partitions.has(name));
    if (unseen) throw new KafkaFailure(`the new topic ${unseen} has not appeared`, { passing: true });
  });
}

/** The named settings of each topic. */
export async function settingsOf(
  cluster: Cluster,
  topics: string[],
  configNames: string[],
): Promise<Map<string, Record<string, string>>> {
  const wanted = topics.map((name) => ({ type: kafkajs.ConfigResourceTypes.TOPIC, name, configNames }));
  const { resources } = await cluster.persist("read the topics' settings", () =>
    cluster.callAny((broker) => broker.describeConfigs({ resources: wanted })),
  );
  return new Map(
    resources.map(({ resourceName, configEntries }) => [
      resourceName,
      Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue])),
    ]),
  );
}

/** Changes one setting of a topic, and leaves its others as they are. */
export async function setTopicSetting(
  cluster: Cluster,
  topic: string,
  name: string,
  value: string,
): Promise<void> {
  const { code, message } = await cluster.persist('change a topic', () =>
    cluster.callAny((broker) => requestTopicSetting(broker, topic, name, value)),
  );
  if (code !== 0)
    throw new KafkaFailure(`the brokers refuse the change: ${message ?? errorFromCode(code).message}`);
}

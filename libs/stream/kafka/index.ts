import type { Runtime } from '../runtime.ts';
import type { Stage } from '../stage.ts';
import type { ClusterOptions, KafkaOptions } from './kafka-runtime.ts';

export { type AclNeed, needsOf, type TopicNeed } from './topics/needs.ts';

/** Topics on Kafka, and state in changelogs there. kafkajs is loaded only now. */
export async function openKafkaRuntime(options: KafkaOptions): Promise<Runtime> {
  return (await import('./kafka-runtime.ts')).connect(options);
}

/** Creates what is missing of the topics and the stages' changelogs, checks the rest, and runs nothing. */
export async function createKafkaTopics(
  options: ClusterOptions,
  stages: readonly Stage[],
): Promise<{ partitions: number }> {
  return (await import('./kafka-runtime.ts')).createAll(options, stages);
}

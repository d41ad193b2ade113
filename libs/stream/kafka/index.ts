import type { Runtime } from '../runtime.ts';
import type { KafkaOptions } from './kafka-runtime.ts';

/** Topics on Kafka, and state in changelogs there. kafkajs is loaded only now. */
export async function openKafkaRuntime(options: KafkaOptions): Promise<Runtime> {
  return (await import('./kafka-runtime.ts')).connect(options);
}

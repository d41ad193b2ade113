import kafkajs, { type Admin } from 'kafkajs';
import { Registry } from 'prom-client';
import { expect, onTestFinished } from 'vitest';
import { z } from 'zod';
import { type Topic, topics } from '../../libs/events/index.ts';
import { kafkaSettings } from '../../libs/platform/settings/index.ts';
import { createLog, silentTelemetry, type Telemetry } from '../../libs/platform/telemetry/index.ts';
import { openKafkaRuntime, type Runtime } from '../../libs/stream/index.ts';
import { contractTopics } from '../contract/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import { freshPrefix, type TestBroker } from '../support/kafka.ts';

export const DAY = 86_400_000;
export const PATIENTLY = { timeout: 100_000, interval: 200 };

export interface ProcessOptions {
  kafka?: object;
  folder?: string;
  guest?: boolean;
  retention?: number;
  telemetry?: Telemetry;
  topics?: Topic[];
}

/** The contract's topics under a prefix of their own. Each `connect` stands for a process on another machine. */
export function worldOn(broker: Pick<TestBroker, 'address'>, shared: object = { partitions: 2 }) {
  const prefix = freshPrefix();
  async function connect(options: ProcessOptions = {}): Promise<Runtime> {
    const {
      kafka = shared,
      folder = temporaryFolder(),
      guest = false,
      retention = DAY,
      telemetry = silentTelemetry(),
    } = options;
    const settings = z.object(kafkaSettings).parse({ brokers: broker.address, prefix, kafka });
    const runtime = await openKafkaRuntime({
      settings: { ...settings, retention },
      topics: [...contractTopics, topics.deadLetters, ...(options.topics ?? [])],
      folder,
      guest,
      telemetry,
    });
    onTestFinished(() => runtime.close());
    return runtime;
  }
  return { prefix, connect };
}

/** Telemetry that keeps its warnings and errors, and can be asked for a metric. */
export function watched(level: 'warn' | 'info' = 'warn') {
  const warnings: string[] = [];
  const log = createLog({ level, format: 'text', write: (line) => warnings.push(line) });
  const metrics = new Registry();
  const metric = async (name: string) => (await metrics.getSingleMetric(name)!.get()).values[0]!.value;
  return { log, metrics, warnings, metric };
}

export function clientOf(broker: TestBroker) {
  const retry = { retries: 30, initialRetryTime: 50, maxRetryTime: 1000 };
  const logLevel = kafkajs.logLevel.NOTHING;
  return new kafkajs.Kafka({ brokers: [broker.address], logLevel, retry, connectionTimeout: 30_000 });
}

/** An operator's hands. */
export async function adminOf(broker: TestBroker): Promise<Admin> {
  const admin = clientOf(broker).admin();
  await admin.connect();
  onTestFinished(() => admin.disconnect());
  return admin;
}

export async function partitionCount(broker: TestBroker, topic: string): Promise<number> {
  const { topics } = JSON.parse(await broker.kcat(['-L', '-J']));
  return topics.find((listed: any) => listed.topic === topic)?.partitions.length ?? 0;
}

export async function topicSettings(broker: TestBroker, name: string): Promise<Record<string, string>> {
  const resources = [{ type: kafkajs.ConfigResourceTypes.TOPIC, name }];
  const answer = await (await adminOf(broker)).describeConfigs({ resources, includeSynonyms: false });
  return Object.fromEntries(
    answer.resources[0]!.configEntries.map((entry) => [entry.configName, entry.configValue]),
  );
}

export async function createTopic(broker: TestBroker, topic: string, numPartitions: number, config = {}) {
  const configEntries = Object.entries(config).map(([name, value]) => ({ name, value: String(value) }));
  const admin = await adminOf(broker);
  await admin.createTopics({ waitForLeaders: false, topics: [{ topic, numPartitions, configEntries }] });
  await expect.poll(() => partitionCount(broker, topic), PATIENTLY).toBe(numPartitions);
}

/** The settings of a topic that the log cleaner works on at once, and down to its last batch. */
export const EAGERLY_COMPACTED = {
  'cleanup.policy': 'compact',
  'segment.ms': 100,
  'min.cleanable.dirty.ratio': 0,
};

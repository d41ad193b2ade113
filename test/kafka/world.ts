import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { topics } from '../../libs/events/index.ts';
import { kafkaSettings } from '../../libs/settings/index.ts';
import { openKafkaRuntime, type Runtime } from '../../libs/stream/index.ts';
import { silentTelemetry, type Telemetry } from '../../libs/telemetry/index.ts';
import { contractTopics } from '../contract/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import { freshPrefix, type TestBroker } from '../support/kafka.ts';

export interface ProcessOptions {
  kafka?: object;
  folder?: string;
  guest?: boolean;
  telemetry?: Telemetry;
}

/** The contract's topics under a prefix of their own. Each `connect` stands for a process on another machine. */
export function worldOn(broker: TestBroker, shared: object = { partitions: 2 }) {
  const prefix = freshPrefix();
  async function connect(options: ProcessOptions = {}): Promise<Runtime> {
    const {
      kafka = shared,
      folder = temporaryFolder(),
      guest = false,
      telemetry = silentTelemetry(),
    } = options;
    const settings = z.object(kafkaSettings).parse({ brokers: broker.address, prefix, kafka });
    const runtime = await openKafkaRuntime({
      settings: { ...settings, retention: 86_400_000 },
      topics: [...contractTopics, topics.deadLetters],
      folder,
      guest,
      telemetry,
    });
    onTestFinished(() => runtime.close());
    return runtime;
  }
  return { prefix, connect };
}

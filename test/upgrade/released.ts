import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import kafkajs from 'kafkajs';
import { clientOf, createTopic } from '../kafka/world.ts';
import { freshPrefix, type TestBroker } from '../support/kafka.ts';

/** What the release printed of its own store, and the ids of the alerts that it had delivered. */
export interface Printed {
  stories: any[];
  alerts: any[];
  feeds: any[];
  delivered: string[];
}

/** Puts a release's state where a monitor in this folder finds it, given these settings. */
export type Unpack = (cwd: string) => Promise<{ printed: Printed; settings: object }>;

interface DumpedTopic {
  name: string;
  partitions: number;
  config: object;
  /** Each character of a value is one byte. */
  records: { partition: number; offset: number; time: number; key?: string; value?: string }[];
}

const fixture = (name: string) =>
  gunzipSync(readFileSync(new URL(`fixtures/84dfc90/${name}.gz`, import.meta.url)));

export const unpackStore: Unpack = async (cwd) => {
  mkdirSync(join(cwd, '.crosswire'));
  writeFileSync(join(cwd, '.crosswire/store.sqlite'), fixture('store.sqlite'));
  return { printed: JSON.parse(String(fixture('embedded.json'))).printed, settings: {} };
};

export function unpackTopicsOn(broker: TestBroker): Unpack {
  return async () => {
    const { printed, topics }: { printed: Printed; topics: DumpedTopic[] } = JSON.parse(
      String(fixture('kafka.json')),
    );
    const prefix = freshPrefix();
    const renamed = (name: string) => name.replace('crosswire.', prefix);

    /** Written anew, the records have offsets without gaps, and a checkpoint's positions must follow them. */
    function moved(checkpoint: any): string {
      const positions = Object.entries<number>(checkpoint.positions).map(([id, position]) => {
        const [name, number] = id.split('/');
        const { records } = topics.find((topic) => topic.name === name)!;
        const read = records.filter(
          ({ partition, offset }) => partition === Number(number) && offset < position,
        );
        return [renamed(id), read.length];
      });
      return JSON.stringify({ ...checkpoint, positions: Object.fromEntries(positions) });
    }

    await Promise.all(
      topics.map(({ name, partitions, config }) => createTopic(broker, renamed(name), partitions, config)),
    );
    const producer = clientOf(broker).producer({
      idempotent: true,
      createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
    });
    await producer.connect();
    for (const { name, records } of topics.filter(({ records }) => records.length > 0)) {
      const messages = records.map(({ partition, time, key = null, value }) => {
        const text = key === 'checkpoint' ? moved(JSON.parse(value!)) : value;
        return {
          partition,
          key,
          timestamp: String(time),
          value: text === undefined ? null : Buffer.from(text, 'latin1'),
        };
      });
      await producer.send({ topic: renamed(name), messages });
    }
    await producer.disconnect();
    return { printed, settings: { brokers: broker.address, prefix, kafka: { sessionTimeout: '3s' } } };
  };
}

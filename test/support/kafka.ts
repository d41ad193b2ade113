import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { freePorts, startBroker } from '../../scripts/kafka/broker.mjs';
import { isFetched } from '../../scripts/kafka/jars.mjs';
import { describeNeeding } from './needs.ts';
import { findProgram } from './programs.ts';

/** So that a test need not wait long for a dead member, for compaction or for retention. */
const IMPATIENT = {
  'group.min.session.timeout.ms': 1000,
  'log.cleaner.backoff.ms': 200,
  'log.initial.task.delay.ms': 0,
};

export interface BrokerOptions {
  listeners?: { name: string; protocol: string; port: number }[];
  properties?: Record<string, string | number | boolean>;
  format?: string[];
}

export interface KcatRecord {
  partition: number;
  offset: number;
  key: string | null;
  payload: string | null;
}

/** A real broker on loopback. */
export class TestBroker {
  address = '';
  readonly folder = join(tmpdir(), `crosswire-kafka-${randomUUID()}`);
  #options: any;
  #running: any;

  async start(options: BrokerOptions = {}): Promise<void> {
    if (!this.#options) {
      const [port, controllerPort] = await freePorts(2);
      const properties = { ...IMPATIENT, ...options.properties };
      this.#options = { ...options, properties, folder: this.folder, port, controllerPort };
    }
    this.#running = await startBroker(this.#options);
    this.address = this.#running.address;
  }

  /** `start` brings it back, with its topics and on its port. */
  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<void> {
    await this.#running?.stop(signal);
  }

  /** One more broker in this one's cluster, until the test ends. */
  async addNode(nodeId: number): Promise<{ stop(signal: NodeJS.Signals): Promise<void> }> {
    const [port] = await freePorts(1);
    const joins = { clusterId: this.#running.clusterId, nodeId };
    const node = await startBroker({ ...this.#options, folder: join(this.folder, `${nodeId}`), port, joins });
    onTestFinished(() => node.stop('SIGKILL'));
    return node;
  }

  async kcat(args: string[], input?: string | Buffer): Promise<string> {
    const running = promisify(execFile)('kcat', ['-b', this.address, '-q', '-m', '100', ...args], {
      maxBuffer: 2 ** 30,
    });
    running.child.stdin!.on('error', () => {}).end(input);
    return (await running).stdout;
  }

  /** All of a topic, as a client that is not ours reads it. */
  async records(topic: string, isolation = 'read_committed'): Promise<KcatRecord[]> {
    const settings = ['-X', `isolation.level=${isolation}`, '-X', 'fetch.wait.max.ms=20'];
    const lines = await this.kcat(['-C', '-t', topic, '-e', '-J', ...settings]);
    return lines
      .split('\n')
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }
}

/** Keeps a test's topics, groups and transactional ids apart from the others'. */
export const freshPrefix = () => `t${randomUUID().slice(0, 8)}.`;

/** A `describe` whose tests share one broker. */
export function describeWithKafka(
  name: string,
  suite: (broker: TestBroker) => void,
  configure?: (folder: string) => BrokerOptions | Promise<BrokerOptions>,
): void {
  const present = isFetched() && ['java', 'kcat'].every(findProgram);
  describeNeeding('Java, kcat and the broker (npm run kafka fetch)', present, name, () => {
    const broker = new TestBroker();
    beforeAll(async () => {
      mkdirSync(broker.folder);
      await broker.start(await configure?.(broker.folder));
    }, 300_000);
    afterAll(async () => {
      await broker.stop();
      rmSync(broker.folder, { recursive: true, force: true });
    });
    suite(broker);
  });
}

import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { topics } from '../../../libs/events/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import { Cli } from '../../support/cli.ts';
import { temporaryFolder } from '../../support/folders.ts';
import type { TestBroker } from '../../support/kafka.ts';
import { worldOn } from '../world.ts';
import { audit } from './audit.ts';
import { startNews } from './news.ts';

export const STAGES = ['ingest', 'embed', 'cluster', 'summarizer', 'alerter'];

/** These waits only have to end a test that hangs. */
export const AT_LENGTH = { timeout: 400_000, interval: 1000 };

export interface Tripwire {
  stage: string;
  step: string;
  signal: 'SIGKILL' | 'SIGSTOP';
  transactions?: boolean;
}

export interface CopyOptions {
  only?: string[];
  data?: string;
  tripwire?: Tripwire;
  env?: NodeJS.ProcessEnv;
}

/** One `crosswire run`. */
export class Copy extends Cli {
  /** Waits for a line on standard error, and fails at once if the process ends without it. */
  async says(pattern: RegExp): Promise<RegExpExecArray> {
    const over = () => pattern.test(this.stderr) || this.child.stderr!.closed;
    await expect.poll(over, { ...AT_LENGTH, interval: 100 }).toBe(true);
    expect(this.stderr).toMatch(pattern);
    return pattern.exec(this.stderr)!;
  }

  async metric(name: string, stage: string): Promise<number> {
    const [, address] = await this.says(/serving (http:\S+\/)/);
    const lines = (await (await fetch(`${address}metrics`)).text()).split('\n');
    return Number(lines.find((line) => line.startsWith(`${name}{stage="${stage}"}`))!.split(' ')[1]);
  }

  async handles(stage: string): Promise<void> {
    // Ingest works on the results of its polls, which are no records.
    const counter =
      stage === 'ingest' ? 'crosswire_kafka_commit_seconds_count' : 'crosswire_stage_records_total';
    const handled = () => this.metric(counter, stage);
    await expect.poll(handled, AT_LENGTH).toBeGreaterThan(await handled());
  }
}

function countSummarized(runtime: Runtime): () => number {
  const ids = new Set<string>();
  void (async () => {
    for await (const { value } of runtime.read(topics.summaries, { follow: true })) {
      for (const id of value.data.changes.articlesAdded) ids.add(id);
    }
  })();
  return () => ids.size;
}

/** The real pipeline under a prefix of its own, fed by a feed that keeps growing. */
export async function deploy(broker: TestBroker, kafka: object = { sessionTimeout: '3s' }) {
  const { prefix, connect } = worldOn(broker);
  const news = await startNews(countSummarized(await connect()));
  const config = join(temporaryFolder(), 'crosswire.yaml');
  const settings = {
    brokers: broker.address,
    prefix,
    port: 0,
    kafka: { partitions: 3, ...kafka },
    feeds: [{ url: news.url, every: '1s' }],
    polling: { shortest: '1s', longest: '2s' },
    fullText: { enabled: false },
    debounce: '200ms',
    encoder: { threads: 1 },
    alerts: [{ name: 'any', on: 'new-story', minPublishers: 1 }],
  };
  writeFileSync(config, JSON.stringify(settings));

  function start({ only = STAGES, data = temporaryFolder(), tripwire, env }: CopyOptions = {}): Copy {
    const wired = tripwire && {
      NODE_OPTIONS: `--require ${JSON.stringify(resolve('test/kafka/faults/tripwire.cjs'))}`,
      TRIPWIRE: JSON.stringify(tripwire),
    };
    return new Copy(['run', '--config', config, '--data', data, '--only', only.join()], {
      env: { ...wired, ...env },
    });
  }

  const faults = () => audit(broker, prefix, news.links());

  /** Ends the news, lets these copies finish the work and stop, and requires that nothing is wrong. */
  async function settle(...copies: Copy[]): Promise<void> {
    news.stop();
    await expect.poll(faults, AT_LENGTH).toEqual([]);
    for (const ended of await Promise.all(copies.map((copy) => copy.stop('SIGTERM')))) {
      expect(ended.status, ended.stderr).toBe(0);
    }
    expect(await faults()).toEqual([]);
    expect(news.links().length).toBeGreaterThan(3);
  }

  return { prefix, start, faults, settle };
}

// Has a release write a store and Kafka's topics, and keeps them as fixtures with what it printed of them.
// usage: node test/upgrade/write-fixtures.mjs BUILT-CHECKOUT-OF-THE-RELEASE
import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { z } from 'zod';
import { freePorts, startBroker } from '../../scripts/kafka/broker.mjs';
import { feedOf, linkOf, startWorld } from './world.mjs';

const ARCHIVED = {
  id: 'archived',
  title: 'Museum of Berdun gets its stolen tuba back',
  published: '2025-03-02T10:00:00Z',
};
const UNREAD = {
  id: 'unread',
  title: 'Bakers in Fengar set a record with a giant pretzel',
  published: '2025-03-07T08:25:00Z',
};

const release = resolve(process.argv[2]);
const commit = execFileSync('git', ['rev-parse', '--short=7', 'HEAD'], {
  cwd: release,
  encoding: 'utf8',
}).trim();
const lib = (path) => import(pathToFileURL(join(release, 'dist/libs', path, 'index.js')));
const scratch = mkdtempSync(join(tmpdir(), 'crosswire-fixtures-'));

function keep(name, content) {
  const folder = new URL(`fixtures/${commit}/`, import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL(`${name}.gz`, folder), gzipSync(content, { level: 9 }));
}

async function crosswire(cwd, env, ...words) {
  const main = join(release, 'dist/services/cli/main.js');
  // A release may be from before crosswire set this by itself.
  const options = { cwd, env: { ...process.env, ORT_DISABLE_TELEMETRY: '1', ...env } };
  const { stdout } = await promisify(execFile)(process.execPath, [main, ...words, '--json'], options);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

/** Five days of a monitor. Gives what the release then prints, and the ids of the alerts that it delivered. */
async function live(cwd, settings, sendCommand) {
  mkdirSync(cwd);
  const world = await startWorld(cwd, settings);
  let env = world.at('first');
  const run = (...words) => crosswire(cwd, env, ...words);
  const bring = (command, article) => {
    writeFileSync(join(cwd, 'news.jsonl'), JSON.stringify(article));
    return run(command, 'news.jsonl');
  };
  try {
    await run('feeds', 'add', feedOf('ru'), '--tags', 'east');
    await bring('replay', ARCHIVED);
    await run('run', '--once');

    env = world.at('second');
    await run('run', '--once');
    const merged = [linkOf('de', 'plums'), linkOf('ru', 'jam')];
    const pair = (await run('stories')).filter(({ articles }) => merged.includes(articles[0].url));
    await sendCommand({ kind: 'merge', storyIds: pair.map(({ id }) => id) });

    env = world.at('third');
    world.isDestinationDown = true;
    await run('run', '--once');
    await bring('publish', UNREAD);

    const [stories, alerts] = [await run('stories'), await run('tail', 'alerts', '--no-follow')];
    const shapes = stories.map(({ status, articles }) => `${status} ${articles.length}`).sort();
    assert.deepEqual(shapes, ['closed 1', 'closed 3', 'open 2', 'open 2', 'open 3', 'open 3']);
    assert.deepEqual([alerts.length, world.delivered.length], [3, 2]);
    return {
      stories,
      alerts,
      feeds: await run('feeds', 'list'),
      delivered: world.delivered.map(({ id }) => id),
    };
  } finally {
    world.close();
  }
}

const [{ topics }, { silentTelemetry }] = [await lib('events'), await lib('telemetry')];

async function writeEmbedded() {
  const cwd = join(scratch, 'embedded');
  const folder = join(cwd, '.crosswire');
  const printed = await live(cwd, {}, async (value) => {
    const { openEmbeddedRuntime } = await lib('stream');
    const runtime = openEmbeddedRuntime({ folder, retention: 0, telemetry: silentTelemetry() });
    await runtime.publish(topics.commands, [{ key: 'merge', value }]);
    await runtime.close();
  });
  await crosswire(cwd, {}, 'backup', 'whole.sqlite');
  keep('store.sqlite', readFileSync(join(cwd, 'whole.sqlite')));
  keep('embedded.json', JSON.stringify({ printed }));
}

/** Every topic with its settings and committed records. Of a compacted one, what the cleaner would leave. */
async function dump(brokers, needs) {
  const { accessOf, Cluster, listOffsets, partitionsOf, Reader } = await lib('stream/kafka/client');
  const settings = z.object((await lib('settings')).kafkaSettings).parse({ brokers });
  const cluster = new Cluster(accessOf(settings, silentTelemetry().log));
  const dumped = [];
  for (const { name, partitions: count, config } of needs.filter(({ type }) => type === 'topic')) {
    const partitions = partitionsOf(name, count);
    const reader = await Reader.open(cluster, { partitions, from: {} });
    const kept = new Map();
    for await (const fetched of reader.until(await listOffsets(cluster, partitions, 'end'))) {
      for (const { partition, offset, key, value, time } of fetched) {
        const place = `${partition}/${config['cleanup.policy'] === 'compact' ? key : offset}`;
        kept.delete(place);
        kept.set(place, { partition, offset, time, key: key?.toString(), value: value?.toString('latin1') });
      }
    }
    dumped.push({ name, partitions: count, config, records: [...kept.values()] });
  }
  cluster.close();
  return dumped;
}

async function writeKafka() {
  const [port, controllerPort] = await freePorts(2);
  const broker = await startBroker({ folder: join(scratch, 'broker'), port, controllerPort });
  try {
    const [cwd, brokers] = [join(scratch, 'kafka'), broker.address];
    const printed = await live(cwd, { brokers, kafka: { partitions: 2, replication: 1 } }, (value) =>
      execFileSync('kcat', ['-b', brokers, '-P', '-t', 'crosswire.commands'], {
        input: JSON.stringify(value),
      }),
    );
    keep(
      'kafka.json',
      JSON.stringify({ printed, topics: await dump(brokers, await crosswire(cwd, {}, 'topics')) }),
    );
  } finally {
    await broker.stop('SIGKILL');
  }
}

try {
  await writeEmbedded();
  await writeKafka();
} finally {
  rmSync(scratch, { recursive: true });
}

// The cluster stage alone on the embedded runtime, commits included, timed by CPU.
// usage: node --expose-gc scripts/bench/cluster.mjs ARTICLES.jsonl   day by day, after encoding them
//        node --expose-gc scripts/bench/cluster.mjs COUNT            with so many synthetic stories open
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { articleSchema, packVector, topics, toTime } from '../../dist/libs/events/index.js';
import { defaultEncoderSettings, openEncoder } from '../../dist/libs/models/encoder/index.js';
import { completeArticle, encodeArticles } from '../../dist/libs/news/articles/index.js';
import { shippedParameters } from '../../dist/libs/news/parameters/index.js';
import { seededRandom } from '../../dist/libs/news/stories/index.js';
import { silentTelemetry } from '../../dist/libs/platform/telemetry/index.js';
import { openEmbeddedRuntime } from '../../dist/libs/stream/index.js';
import { createClusterStage } from '../../dist/services/cluster/index.js';

const DAY = 86_400_000;
const CHUNK = 500;
const PARTS = 10;

async function* daysOf(file) {
  const days = new Map();
  const encoder = await openEncoder(defaultEncoderSettings);
  for (const line of readFileSync(file, 'utf8').trim().split('\n')) {
    const article = await completeArticle(articleSchema.parse(JSON.parse(line)), Date.now());
    const day = article.published.slice(0, 10);
    if (!days.has(day)) days.set(day, []);
    days.get(day).push(article);
  }
  for (const [day, articles] of days) {
    const vectors = await encodeArticles(encoder, articles);
    yield [day, articles.map((article, i) => ({ kind: 'article', article, vectors: vectors[i] }))];
  }
  await encoder.close();
}

/** Headlines of two days in twelve languages, their words drawn by Zipf's law. A fifth follow up another. */
function* synthetic(count) {
  const { encoder, stories } = shippedParameters();
  const languages = Object.keys(stories.projection.means).slice(0, 12);
  const total = Math.ceil(count * 1.25);
  const recordOf = (n) => {
    const event = n % 5 === 4 ? Math.floor((n * seededRandom(n)()) / 5) * 5 : n;
    const [shared, own] = [seededRandom(event * 7919), seededRandom(-1 - n * 7919)];
    const word = (random) =>
      Math.floor(100_000 ** random() + 20_000)
        .toString(26)
        .replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]);
    const title = Array.from({ length: 12 }, (_, i) => word(i < 8 ? shared : own)).join(' ');
    const published = toTime((2 * DAY * n) / total);
    const lang = languages[event % languages.length];
    const article = {
      id: `${n}`,
      title,
      text: '',
      lang,
      source: `outlet ${n % 1999}`,
      published,
      seen: published,
      backfill: false,
    };
    const vector = Float32Array.from(
      stories.projection.mean,
      (mean) => mean + (shared() - 0.5) * 0.16 + (own() - 0.5) * 0.06,
    );
    return { kind: 'article', article, vectors: { encoder, lead: packVector(vector) } };
  };
  const length = Math.ceil(total / PARTS);
  for (let part = 0; part < PARTS; part++) {
    yield [`part ${part + 1}`, Array.from({ length }, (_, i) => recordOf(part * length + i))];
  }
}

async function cpuOf(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

const megabytes = (bytes) => `${(bytes / 1e6).toFixed()} MB`;

const folder = mkdtempSync(join(tmpdir(), 'crosswire-bench-'));

/** With a stage that takes the assignments, so that they are pruned as they are in the monitor. */
async function open() {
  const telemetry = silentTelemetry();
  const runtime = openEmbeddedRuntime({ folder, retention: DAY, telemetry });
  const settings = { stories: { closeAfter: 3 * DAY } };
  const cluster = createClusterStage({
    settings,
    parameters: shippedParameters(),
    telemetry,
    encoder: () => undefined,
  });
  const sink = {
    name: 'sink',
    inputs: [topics.assignments],
    outputs: [],
    tasks: 'single',
    open: () => ({ handle() {} }),
  };
  const running = await runtime.start([cluster, sink]);
  await running.drain();
  const openStories = async () =>
    (await telemetry.metrics.getSingleMetric('crosswire_stories_open').get()).values[0].value;
  return { runtime, running, openStories };
}

try {
  const [, , input] = process.argv;
  let monitor = await open();
  for await (const [name, records] of /^\d+$/.test(input) ? synthetic(Number(input)) : daysOf(input)) {
    let milliseconds = 0;
    for (let at = 0; at < records.length; at += CHUNK) {
      const messages = records.slice(at, at + CHUNK).map((value) => ({ key: value.article.id, value }));
      await monitor.runtime.publish(topics.embedded, messages);
      milliseconds += await cpuOf(() => monitor.running.drain());
    }
    globalThis.gc?.();
    const { rss, heapUsed } = process.memoryUsage();
    const store = statSync(join(folder, 'store.sqlite')).size;
    console.log(
      `${name}: ${records.length} articles, ${(milliseconds / records.length).toFixed(2)} ms each,`,
      `${await monitor.openStories()} open stories,`,
      `heap ${megabytes(heapUsed)}, resident ${megabytes(rss)}, store ${megabytes(store)}`,
    );
  }
  await monitor.runtime.close();
  monitor = undefined;
  const reopening = await cpuOf(async () => (await open()).runtime.close());
  console.log(`reopening: ${reopening.toFixed()} ms`);
} finally {
  rmSync(folder, { recursive: true });
}

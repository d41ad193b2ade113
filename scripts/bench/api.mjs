// How long the API takes to list and to search, over HTTP on loopback, one request at a time.
// No query is asked twice, so each is encoded anew. They are words from the store's own headlines.
// usage: crosswire replay ARTICLES --data DIR; node scripts/bench/api.mjs DIR
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import Database from 'libsql';
import { words } from '../../dist/libs/language/text/index.js';

const REQUESTS = 300;
const MAIN = fileURLToPath(new URL('../../dist/services/cli/main.js', import.meta.url));

const [folder = ''] = process.argv.slice(2);
if (!existsSync(join(folder, 'store.sqlite'))) throw new Error('name a folder that replay has filled');

const started = performance.now();
const elapsed = () => `${((performance.now() - started) / 1000).toFixed(1)} s`;
const monitor = spawn(process.execPath, [MAIN, 'run', '--only', 'api', '--port', '0', '--data', folder]);
process.on('exit', () => monitor.kill());

async function originOf({ stderr }) {
  for await (const line of createInterface(stderr)) {
    const [, origin] = /serving (http:[^ ]+)\//.exec(line) ?? [];
    if (origin) return origin;
    console.error(line);
  }
  throw new Error('the monitor did not start');
}

const origin = await originOf(monitor);
const get = async (path) => (await fetch(`${origin}/api/v1/${path}`)).json();
const cpuSeconds = async () =>
  Number(/^crosswire_cpu_seconds_total (.*)/m.exec(await (await fetch(`${origin}/metrics`)).text())[1]);
const overview = () => get('overview');
while (!(await overview()).caughtUp) await sleep(250);
console.log(
  `${(await overview()).stories} stories, read after ${elapsed()} (${(await cpuSeconds()).toFixed(1)} s of CPU)`,
);
const unencoded = new Database(join(folder, 'read-model.sqlite')).prepare(
  'SELECT count(*) AS n FROM stories WHERE unencoded',
);
while (unencoded.get().n > 0) await sleep(250);
console.log(`their headlines encoded after ${elapsed()}`);

const stories = [];
const cursors = [''];
while (stories.length < 3 * REQUESTS && cursors.at(-1) !== null) {
  const { items, next } = await get(`stories?cursor=${cursors.at(-1)}`);
  stories.push(...items);
  cursors.push(next);
}
const wordsOf = ({ title }) => words(Object.values(title)[0].text, Object.values(title)[0].lang);
const queries = (length) => [
  ...new Set(
    stories.map((story) =>
      wordsOf(story)
        .slice(1, 1 + length)
        .join(' '),
    ),
  ),
];
const searches = (length, more = '') =>
  queries(length).map((q) => `stories?q=${encodeURIComponent(q)}${more}`);

const cases = {
  list: stories.map((_, index) => `stories?cursor=${cursors[index % cursors.length] ?? ''}`),
  'list, filtered': stories.map(
    ({ languages, openedAt }) => `stories?lang=${languages.at(-1)}&since=${openedAt}&sort=latest`,
  ),
  'search, one word': searches(1),
  'search, four words': searches(4),
  'search, by words alone': searches(2, '&by=words'),
  'a story, largest first': stories.map(({ id }) => `stories/${id}`),
};
for (const [name, paths] of Object.entries(cases)) {
  const times = [];
  const cpuBefore = await cpuSeconds();
  for (const path of paths.slice(0, REQUESTS)) {
    const start = performance.now();
    const { error } = await get(path);
    if (error) throw new Error(`${path}: ${error}`);
    times.push(performance.now() - start);
  }
  const cpu = (((await cpuSeconds()) - cpuBefore) * 1000) / times.length;
  times.sort((a, b) => a - b);
  const at = (share) => `${times[Math.ceil(share * times.length) - 1].toFixed(1).padStart(6)} ms`;
  console.log(
    `${name.padEnd(24)} median ${at(0.5)}   95th ${at(0.95)}   mean CPU ${cpu.toFixed(1)} ms   (${times.length} requests)`,
  );
}
process.exit(0);

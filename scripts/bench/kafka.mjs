// A labelled archive on the embedded runtime and through Kafka: the time, start-up aside, and the score.
// usage: node scripts/bench/kafka.mjs HOST:PORT ARTICLES.jsonl [ROUNDS]
// It leaves topics behind, so give it the broker of `npm run kafka`.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { scoreGrouping } from '../../dist/libs/lab/story-trials/index.js';

const [brokers, file, rounds = 3] = process.argv.slice(2);
const lines = readFileSync(file, 'utf8').trim().split('\n');
const labels = new Map(lines.map((line) => JSON.parse(line)).map(({ id, story }) => [id, story]));

const REPORT_CPU = `data:text/javascript,import { isMainThread } from 'node:worker_threads';
  if (isMainThread) process.on('exit', () => console.error('cpu', process.cpuUsage().user + process.cpuUsage().system))`;

const WAYS = {
  'embedded replay': { onKafka: false, commands: [['replay', '-']] },
  'Kafka replay': { onKafka: true, commands: [['replay', '-']] },
  'Kafka publish, run': {
    onKafka: true,
    commands: [
      ['publish', '-'],
      ['run', '--once', '--only', 'embed,cluster,summarizer,alerter', '--port', '0'],
    ],
  },
};

function crosswire(args, input) {
  const began = performance.now();
  const command = ['--import', REPORT_CPU, 'dist/services/cli/main.js', ...args, '--json'];
  const { status, stdout, stderr } = spawnSync(process.execPath, command, {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(stderr);
  return {
    stdout,
    wall: (performance.now() - began) / 1000,
    // A line from the supervisor, and one from the process that does the work.
    cpu: [...stderr.matchAll(/^cpu (\d+)$/gm)].reduce((sum, [, time]) => sum + Number(time), 0) / 1e6,
  };
}

function bCubedOf(store) {
  const stories = crosswire(['stories', ...store])
    .stdout.trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const placed = stories.flatMap(({ id: story, articles }) =>
    articles.map(({ id, lang }) => ({ story, lang, label: labels.get(id) })),
  );
  return scoreGrouping(placed.filter(({ label }) => label)).bCubed.f1;
}

function measure({ onKafka, commands }, articles, { scored = false } = {}) {
  const data = mkdtempSync(join(tmpdir(), 'crosswire-bench-'));
  const store = [
    '--data',
    data,
    ...(onKafka ? ['--brokers', brokers, '--prefix', `${basename(data)}.`] : []),
  ];
  const runs = commands.map((command) => crosswire([...command, ...store], articles.join('\n')));
  const total = (name) => runs.reduce((sum, run) => sum + run[name], 0);
  const measured = { wall: total('wall'), cpu: total('cpu'), bCubed: scored ? bCubedOf(store) : undefined };
  rmSync(data, { recursive: true });
  return measured;
}

const results = Object.fromEntries(Object.keys(WAYS).map((name) => [name, []]));
for (let round = 0; round < rounds; round++) {
  for (const [name, way] of Object.entries(WAYS)) {
    // Start-up is what one article takes.
    const [startUp, whole] = [measure(way, lines.slice(0, 1)), measure(way, lines, { scored: true })];
    results[name].push({
      wall: whole.wall - startUp.wall,
      cpu: whole.cpu - startUp.cpu,
      bCubed: whole.bCubed,
    });
    console.error(name, results[name].at(-1));
  }
}

const median = (name, figure) =>
  results[name].map((run) => run[figure]).sort((a, b) => a - b)[Math.floor(rounds / 2)];
const withRatio = (name, figure) =>
  `${median(name, figure).toFixed(1)} s (${(median(name, figure) / median('embedded replay', figure)).toFixed(2)}x)`;
console.table(
  Object.keys(WAYS).map((way) => ({
    way,
    wall: withRatio(way, 'wall'),
    "crosswire's CPU": withRatio(way, 'cpu'),
    'B-cubed F1': median(way, 'bCubed').toFixed(3),
  })),
);

// Whether memory and the store level off: replays a sample of an archive again and again, each time dated later.
// usage: node --expose-gc scripts/bench/months.mjs ARTICLES.jsonl [DAYS] [ARTICLES_A_DAY]
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { withRig } from '../../dist/services/cli/bench/rig.js';
import { STAGES } from '../../dist/services/cli/bench/throughput.js';
import { openSession } from './session.mjs';

const DAY = 86_400_000;
/** Topics are kept by the wall clock, which a replay outruns. */
const RETENTION = 1000;

const [file, days = 60, perDay = 300] = process.argv.slice(2);
const all = readFileSync(file, 'utf8').trim().split('\n').map(JSON.parse);
const dateOf = ({ published }) => Date.parse(published);
const first = dateOf(all[0]);
const span = Math.ceil((dateOf(all.at(-1)) - first) / DAY);
const sample = all.filter((_, index) => index % Math.ceil(all.length / span / perDay) === 0);

function again(round) {
  return sample.map((article) => ({
    ...article,
    id: `${article.id}-${round}`,
    url: `${article.url}?round=${round}`,
    published: new Date(dateOf(article) + round * span * DAY).toISOString(),
  }));
}

const session = openSession({ retention: RETENTION });
const megabytes = (bytes) => (bytes / 1e6).toFixed(0);

await withRig(session, async (rig) => {
  const running = await rig.start(STAGES);
  console.log('day\tarticles\tstore MB\theap MB\tresident MB');
  for (let round = 0; round * span < days; round++) {
    await rig.publish(again(round));
    await running.drain();
    await setTimeout(3 * RETENTION);
    globalThis.gc();
    const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
    const sizes = [statSync(join(rig.folder, 'store.sqlite')).size, heapUsed + arrayBuffers, rss];
    console.log([(round + 1) * span, (round + 1) * sample.length, ...sizes.map(megabytes)].join('\t'));
  }
});
await session.close();

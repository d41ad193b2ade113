// What an article costs on each day of an archive, as open stories pile up. Each day is drained before the next.
// usage: node scripts/bench/days.mjs ARTICLES.jsonl
import { readFileSync } from 'node:fs';
import { costOf, withRig } from '../../dist/services/cli/bench/rig.js';
import { feed, STAGES } from '../../dist/services/cli/bench/throughput.js';
import { openSession } from './session.mjs';

const days = new Map();
for (const line of readFileSync(process.argv[2], 'utf8').trim().split('\n')) {
  const article = JSON.parse(line);
  const day = article.published.slice(0, 10);
  if (!days.has(day)) days.set(day, []);
  days.get(day).push(article);
}

const session = openSession();
await withRig(session, async (rig) => {
  const running = await rig.start(STAGES);
  console.log('day\tarticles\tms each\tCPU ms each');
  for (const [day, articles] of days) {
    const { seconds, cpuSeconds } = await costOf(() => feed(rig, articles).then(() => running.drain()));
    const each = [seconds, cpuSeconds].map((total) => ((1000 * total) / articles.length).toFixed(1));
    console.log([day, articles.length, ...each].join('\t'));
  }
});
await session.close();

// How well the text of saved news pages is extracted. Each row of the folder's expected.jsonl has `file`, `url`,
// and the passages `mustContain` and `mustNotContain`.
// usage: node scripts/bench/pages.mjs FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultLimits as limits } from '../../dist/libs/platform/settings/index.js';
import { readPage } from '../../dist/libs/sources/feeds/index.js';

const folder = process.argv[2];
const lines = readFileSync(join(folder, 'expected.jsonl'), 'utf8').trim().split('\n');
const pages = lines.map((line) => JSON.parse(line));
const plain = (text) => text.normalize('NFC').replace(/\s+/g, ' ');

const wanted = { kept: 0, all: 0 };
const unwanted = { kept: 0, all: 0 };
for (const { file, url, mustContain, mustNotContain } of pages) {
  const { text } = await readPage(readFileSync(join(folder, file)), { url, limits }).catch((error) => {
    console.log(`${file}: ${error.message}`);
    return { text: '' };
  });
  for (const [passages, tally] of [
    [mustContain, wanted],
    [mustNotContain, unwanted],
  ]) {
    for (const passage of passages) {
      const kept = plain(text).includes(plain(passage));
      tally.all++;
      tally.kept += Number(kept);
      if (kept !== (tally === wanted)) console.log(`${file}: ${kept ? 'kept' : 'lost'} "${passage}"`);
    }
  }
}
const { user, system } = process.cpuUsage();
console.log(
  `kept ${wanted.kept} of ${wanted.all} wanted passages, and ${unwanted.kept} of ${unwanted.all} unwanted`,
);
console.log(
  `${pages.length} pages in ${((user + system) / 1e6).toFixed(1)} s of CPU time, start-up included`,
);

// How the CPU time of each reader grows with its input, on ordinary documents and on ones that make careless
// parsers quadratic. Four times the input should take about four times as long, or be refused.
// usage: node scripts/bench/reading.mjs
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Failure } from '../../dist/libs/platform/errors/index.js';
import { defaultLimits as limits } from '../../dist/libs/platform/settings/index.js';
import { readArticles } from '../../dist/libs/sources/archives/index.js';
import { parseFeed, readFeedList, readPage } from '../../dist/libs/sources/feeds/index.js';

const SMALL = 1_000_000;
const folder = mkdtempSync(join(tmpdir(), 'crosswire-bench-'));

async function readArchive(bytes, options) {
  const file = join(folder, 'archive');
  writeFileSync(file, bytes);
  for await (const _ of readArticles(file, options));
}

const words = 'The old bridge over the river was closed on Monday, after engineers found a crack. '.repeat(4);
const date = 'Tue, 29 Oct 2024 14:05:00 GMT';
const item = `<item><title>Shut</title><link>https://a.example/1</link><pubDate>${date}</pubDate><description>${words}</description></item>`;
const row = JSON.stringify({ title: 'Shut', text: words, published: date });
const cases = [
  ['feed', parseFeed, '<rss>', item],
  ['feed of open attributes', parseFeed, '<rss><item><title>', '<a b="'],
  ['feed of open comments', parseFeed, '<rss><item><description>', '<!--'],
  ['feed of combining marks', parseFeed, '<rss><item><title>', '\u0301\u0316'],
  ['OPML of open values', readFeedList, '<opml><outline text="', '" '],
  ['page of long paragraphs', readPage, '<body>', `<p>${words}</p>`],
  ['page of open scripts', readPage, '<body>', '<script '],
  ['JSON Lines', readArchive, '', `${row}\n`],
  ['JSON array', readArchive, '[', `${row},`],
  ['CSV', readArchive, 'title,text,date\n', `Shut,"${words}","${date}"\n`],
  ['CSV of open cells', readArchive, 'title,text\n', `${words}","b\n`],
];

async function measure(read, start, unit, size) {
  const bytes = Buffer.from(start + unit.repeat(size / Buffer.byteLength(unit)));
  const before = process.cpuUsage();
  const refusal = await read(bytes, { limits }).then(
    () => '',
    (error) => (error instanceof Failure ? `; ${error.message}` : Promise.reject(error)),
  );
  const { user, system } = process.cpuUsage(before);
  return { milliseconds: (user + system) / 1000, refusal };
}

for (const [name, ...input] of cases) {
  await measure(...input, SMALL / 10);
  const small = await measure(...input, SMALL);
  const { milliseconds, refusal } = await measure(...input, 4 * SMALL);
  const ratio = (milliseconds / small.milliseconds).toFixed(1);
  console.log(`${name}: 4 MB in ${milliseconds.toFixed(0)} ms, ${ratio} times 1 MB${refusal}`);
}
rmSync(folder, { recursive: true });

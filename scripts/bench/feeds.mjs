// How many saved feeds and OPML files are read as the folder's expected.jsonl says. Each of its rows has
// `file`, `items`, `firstTitle`, `firstLink` and `firstPublished`.
// usage: node scripts/bench/feeds.mjs FOLDER
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defaultLimits as limits } from '../../dist/libs/platform/settings/index.js';
import { parseFeed, readFeedList } from '../../dist/libs/sources/feeds/index.js';

const folder = process.argv[2];
const lines = readFileSync(join(folder, 'expected.jsonl'), 'utf8').trim().split('\n');

async function entriesOf(bytes) {
  const list = await readFeedList(bytes, { limits });
  if (list) return list.feeds.map(({ name, url }) => ({ title: name, url }));
  return (await parseFeed(bytes, { limits })).items.map(({ article }) => article);
}

async function differences({ file, items, firstTitle, firstLink, firstPublished }) {
  const entries = await entriesOf(readFileSync(join(folder, file)));
  const { title, url, published } = entries[0] ?? {};
  const seconds = (time) => time && new Date(time).toISOString().slice(0, 19);
  const pairs = {
    items: [entries.length, items],
    title: [title, firstTitle?.normalize('NFC').replace(/\s+/g, ' ')],
    // A link that is relative in the file is expected as written, and may be resolved.
    link: [
      url,
      firstLink && url && !URL.canParse(firstLink)
        ? (URL.parse(firstLink, url)?.href ?? firstLink)
        : firstLink,
    ],
    published: [seconds(published), seconds(firstPublished)],
  };
  return Object.entries(pairs)
    .filter(([, [read, expected]]) => (read ?? null) !== (expected ?? null))
    .map(([name, [read, expected]]) => `${name} is ${JSON.stringify(read)}, not ${JSON.stringify(expected)}`);
}

let agreed = 0;
for (const expected of lines.map((line) => JSON.parse(line))) {
  const found = await differences(expected).catch((error) => [error.message]);
  if (found.length === 0) agreed++;
  else console.log(`${expected.file}: ${found.join('; ')}`);
}
console.log(`${agreed} of ${lines.length} files agree`);

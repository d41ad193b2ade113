// The CPU time of one more article and its revision, as a story grows. Encoding is left out.
// Usage: node scripts/bench/revisions.mjs ARTICLES.jsonl [LANG,LANG,...] [MOST_ARTICLES]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { completeArticle } from '../../dist/libs/news/articles/index.js';
import { Comparer } from '../../dist/libs/news/claims/index.js';
import { shippedParameters } from '../../dist/libs/news/parameters/index.js';
import { Reviser } from '../../dist/libs/news/revisions/index.js';
import { coverage } from '../../dist/libs/news/summaries/index.js';
import { memoryState } from '../../dist/libs/stream/state/index.js';
import { unit } from '../../dist/libs/vectors/dense/index.js';

const SIZES = [50, 250, 500, 1000, 2000, 4000];
const MEASURED = 20;
const [file, languages = 'en', most = Number.POSITIVE_INFINITY] = process.argv.slice(2);

const rows = readFileSync(file, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line))
  .filter(({ lang, text }) => text && languages.split(',').includes(lang));

const cpuTime = () => process.cpuUsage().user / 1000 + process.cpuUsage().system / 1000;

function madeUpVector(text) {
  const bytes = createHash('shake128', { outputLength: 384 }).update(text).digest();
  return unit(Float32Array.from(bytes, (byte) => byte - 127.5));
}

let comparing = 0;
class TimedComparer extends Comparer {
  revise(...given) {
    const start = cpuTime();
    const compared = super.revise(...given);
    comparing += cpuTime() - start;
    return compared;
  }
}

const state = memoryState();
const reading = { readers: ['en'], words: 100 };
const comparer = new TimedComparer({ ...reading, parameters: shippedParameters().claims });
let size = 0;

/** Adds articles as the stage does, a minute apart, and makes one revision. */
async function grow(count) {
  const story = new Reviser(state, 'story', { ...reading, method: coverage, comparer, translating: false });
  for (const end = size + count; size < end; size++) {
    const published = new Date(Date.UTC(2024, 0, 1, 0, size)).toISOString();
    const article = await completeArticle(
      { ...rows[size % rows.length], id: `${size}`, published },
      Date.now(),
    );
    story.put({
      article,
      publisher: article.source ?? article.id,
      reason: { how: 'joined' },
      degraded: false,
    });
  }
  for (let texts = story.textsToEncode(); texts.length > 0; texts = story.textsToEncode()) {
    story.supplyVectors(texts, texts.map(madeUpVector));
  }
  await story.revise({ final: false });
  story.save();
}

const results = [];
for (const articles of SIZES.filter((articles) => articles <= Number(most))) {
  await grow(articles - size);
  comparing = 0;
  const start = cpuTime();
  for (let turn = 0; turn < MEASURED; turn++) await grow(1);
  const each = (milliseconds) => Number((milliseconds / MEASURED).toFixed(1));
  results.push({
    articles,
    'summary and event, ms': each(cpuTime() - start - comparing),
    'comparison, ms': each(comparing),
  });
}
console.table(results);

// The CPU time of one more full text, with its revision, in a story of 500 articles in 10 languages.
// Vectors are made up, to leave encoding out: a story's subject, a fact, and noise.
// Usage: node scripts/bench/comparison.mjs NTREX.jsonl [FACTS]
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { completeArticle } from '../../dist/libs/news/articles/index.js';
import { Comparer } from '../../dist/libs/news/claims/index.js';
import { shippedParameters } from '../../dist/libs/news/parameters/index.js';
import { Reviser } from '../../dist/libs/news/revisions/index.js';
import { coverage } from '../../dist/libs/news/summaries/index.js';
import { memoryState } from '../../dist/libs/stream/state/index.js';
import { addScaled, unit } from '../../dist/libs/vectors/dense/index.js';

const LANGUAGES = ['en', 'fr', 'de', 'es', 'ru', 'ar', 'zh', 'hi', 'tr', 'ja'];
const SIZE = 500;
const MEASURED = 30;
const [file, facts = 2000] = process.argv.slice(2);

const rows = readFileSync(file, 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const versions = LANGUAGES.map((language) => rows.filter(({ lang }) => lang === language));

const bytesOf = (text) => createHash('shake128', { outputLength: 384 }).update(text).digest();
const direction = (text) => unit(Float32Array.from(bytesOf(text), (byte) => byte - 127.5));
const subject = direction('subject');

/** A few facts are in most articles, and most facts in few. */
function madeUpVector(text, sentences) {
  const sentence = sentences.find((candidate) => candidate.includes(text)) ?? text;
  const fact = Math.floor(facts * (bytesOf(sentence).readUInt32LE() / 2 ** 32) ** 3);
  return unit(addScaled(addScaled(direction(`fact ${fact}`), subject, 0.7), direction(text), 0.6));
}

const state = memoryState();
const parameters = shippedParameters().claims;
const openComparer = () => new Comparer({ readers: ['en'], words: 250, parameters });
let comparer = openComparer();
const cpuTime = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
let size = 0;
let largestEvent = 0;

/** Adds articles as the stage does, makes one revision, and gives the time that it took. */
async function grow(count) {
  const options = { readers: ['en'], words: 100, method: coverage, comparer, translating: false };
  const story = new Reviser(state, 'story', options);
  let start = cpuTime();
  for (const end = size + count; size < end; size++) {
    const own = versions[size % LANGUAGES.length];
    const row = own[Math.floor(size / LANGUAGES.length) % own.length];
    const published = new Date(Date.UTC(2024, 0, 1, 0, size)).toISOString();
    const article = await completeArticle({ ...row, id: `${size}`, published }, Date.now());
    story.put({ article, publisher: article.id, reason: { how: 'joined' }, degraded: false });
    for (let texts = story.textsToEncode(); texts.length > 0; texts = story.textsToEncode()) {
      const before = cpuTime();
      const vectors = texts.map((text) => madeUpVector(text, row.sentences));
      start += cpuTime() - before;
      story.supplyVectors(texts, vectors);
    }
  }
  const revisions = await story.revise({ final: false });
  story.save();
  const time = cpuTime() - start;
  for (const { story } of revisions)
    largestEvent = Math.max(largestEvent, Buffer.byteLength(JSON.stringify(story)));
  return Math.round(time);
}

while (size < SIZE) await grow(SIZE / 5);
const times = [];
while (times.length < MEASURED) times.push(await grow(1));
times.sort((a, b) => a - b);
comparer = openComparer();
console.table({
  statements: [...state.table('statements').entries()].length,
  claims: [...state.table('claims').entries()].length,
  'median, ms': times[MEASURED / 2],
  '90th percentile, ms': times[MEASURED * 0.9],
  'slowest, ms': times.at(-1),
  'the first after a restart, ms': await grow(1),
  'largest event, bytes': largestEvent,
});

// The built-in encoder on one thread, against nothing but its int8 matrix products on the same token counts.
// The two take turns and are timed by CPU, so the ratio holds on a busy machine.
// usage: node scripts/bench/encoder.mjs ARTICLES.jsonl [COUNT]
import { randomFillSync } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { loadCompiled } from '../../dist/libs/models/encoder/compiled.js';
import { fetchModel, openEncoder } from '../../dist/libs/models/encoder/index.js';
import { MODEL } from '../../dist/libs/models/encoder/model.js';
import { disableTelemetry } from '../../dist/libs/models/encoder/no-telemetry.js';
import { OnnxGraph } from '../../dist/libs/models/encoder/onnx.js';
import { tokenize } from '../../dist/libs/models/encoder/tokenizer.js';
import { leadOf } from '../../dist/libs/news/articles/index.js';

await disableTelemetry();
const { InferenceSession, Tensor } = await import('onnxruntime-node');
const { SESSION_OPTIONS } = await import('../../dist/libs/models/encoder/network.js');

const TURN = 32;
const { width, layers } = MODEL;

function readRows(file) {
  const lines = readFileSync(file, 'utf8').split('\n');
  return lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
}

/** The four products of each layer, on random bytes. */
async function openBareProducts() {
  const graph = new OnnxGraph();
  const narrow = graph.input('narrow', 'Uint8Array');
  const wide = graph.input('wide', 'Uint8Array');
  const product = (input, rows, columns) =>
    graph.apply('MatMulInteger', [
      input,
      graph.constant(randomFillSync(new Int8Array(rows * columns)), [rows, columns]),
    ]);
  let last;
  for (let layer = 0; layer < layers; layer++) {
    for (const factor of [3, 1, 4]) product(narrow, width, factor * width);
    last = product(wide, 4 * width, width);
  }
  graph.output('last', graph.apply('Cast', [last], { to: 1 }));
  const session = await InferenceSession.create(graph.toModel(), SESSION_OPTIONS);
  const bytes = randomFillSync(new Uint8Array(MODEL.maxTokens * 4 * width));
  const tensor = (rows, columns) => new Tensor(bytes.subarray(0, rows * columns), [rows, columns]);
  return (tokens) => session.run({ narrow: tensor(tokens, width), wide: tensor(tokens, 4 * width) });
}

async function cpuSeconds(work) {
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

const [file, count = 2000] = process.argv.slice(2);
const articles = readRows(file).slice(0, Number(count));
const allTexts = articles.map(({ title, text }) => leadOf({ title: title ?? '', text: text ?? '' }));
const texts = [...new Set(allTexts)];
const { vocabulary } = await loadCompiled(await fetchModel());
const lengths = texts.map((text) => tokenize(vocabulary, text).length);

let encoder;
const opening = await cpuSeconds(async () => {
  encoder = await openEncoder({ encoder: { threads: 1 } });
});
const runBare = await openBareProducts();

let whole = 0;
let bare = 0;
for (let start = 0; start < texts.length; start += TURN) {
  whole += await cpuSeconds(() => encoder.encode(texts.slice(start, start + TURN)));
  bare += await cpuSeconds(async () => {
    for (const tokens of lengths.slice(start, start + TURN)) await runBare(tokens);
  });
}

const reference = readRows(
  new URL('../../libs/models/encoder/fixtures/encoder-reference.jsonl', import.meta.url),
);
const cosines = (await encoder.encode(reference.map(({ text }) => text)))
  .map((ours, row) => ours.reduce((sum, value, index) => sum + value * reference[row].vector[index], 0))
  .sort((a, b) => a - b);
await encoder.close();

const tokens = lengths.reduce((sum, length) => sum + length, 0);
const perToken = (seconds) => `${((1e6 * seconds) / tokens).toFixed(0)} µs a token`;
console.log(`${articles.length} articles, ${texts.length} texts, ${tokens} tokens`);
console.log(`opening: ${opening.toFixed(2)} s of CPU`);
console.log(
  `encoder: ${perToken(whole)}, ${(articles.length / whole).toFixed(1)} articles a second and core`,
);
console.log(`bare products: ${perToken(bare)}`);
console.log(`the encoder reaches ${((100 * bare) / whole).toFixed(0)}% of their speed`);
console.log(
  `cosine to float32: least ${cosines[0].toFixed(4)}, median ${cosines[cosines.length >> 1].toFixed(4)}`,
);

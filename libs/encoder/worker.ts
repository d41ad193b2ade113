import { parentPort, workerData } from 'node:worker_threads';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { MODEL } from './model.ts';
import { normalize } from './vector.ts';
import { Weights } from './weights.ts';

const { width } = MODEL;
const weights = new Weights(workerData.weights);
const positions = weights.tensor('embeddings.position_embeddings.weight');
const type = weights.tensor('embeddings.token_type_embeddings.weight');
const session = await InferenceSession.create(workerData.graph, {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
});

async function encode(ids: number[]): Promise<Float32Array> {
  const input = new Float32Array(ids.length * width);
  ids.forEach((id, at) => {
    const row = input.subarray(at * width, (at + 1) * width);
    weights.readRow('embeddings.word_embeddings.weight', id, row);
    for (let i = 0; i < width; i++)
      row[i] = (row[i] ?? 0) + (positions[at * width + i] ?? 0) + (type[i] ?? 0);
  });
  const output = await session.run({ embeddings: new Tensor(input, [1, ids.length, width]) });
  const states = output.states?.data as Float32Array;
  const sum = new Float32Array(width);
  for (let i = 0; i < states.length; i++) sum[i % width] = (sum[i % width] ?? 0) + (states[i] ?? 0);
  return normalize(sum);
}

parentPort?.on('message', async (texts: number[][] | null) => {
  if (!texts) {
    await session.release();
    weights.close();
    parentPort?.close();
    return;
  }
  const vectors = [];
  for (const ids of texts) vectors.push(await encode(ids));
  parentPort?.postMessage(vectors);
});

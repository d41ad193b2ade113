import { randomFillSync } from 'node:crypto';
import { loadCompiled } from './compiled.ts';
import { DEFAULT_MODEL } from './model.ts';
import { fetchModel } from './model-files.ts';
import { disableTelemetry } from './no-telemetry.ts';
import { OnnxGraph } from './onnx.ts';
import { tokenize } from './tokenizer.ts';

/** The four int8 matrix products of each layer, on random bytes: the least time that the encoder could take. */
export async function openBareProducts(settings: { model?: string }) {
  await disableTelemetry();
  const { InferenceSession, Tensor } = await import('./runtime.ts');
  const { SESSION_OPTIONS } = await import('./network.ts');
  const { vocabulary } = await loadCompiled(DEFAULT_MODEL, settings.model ?? (await fetchModel()));
  const { width, layers, maxTokens } = DEFAULT_MODEL;

  const graph = new OnnxGraph();
  const [narrow, wide] = [graph.input('narrow', 'Uint8Array'), graph.input('wide', 'Uint8Array')];
  const weights = (m: number, n: number) => graph.constant(randomFillSync(new Int8Array(m * n)), [m, n]);
  const product = (input: string, m: number, n: number) =>
    graph.apply('MatMulInteger', [input, weights(m, n)]);
  let last = wide;
  for (let layer = 0; layer < layers; layer++) {
    for (const factor of [3, 1, 4]) product(narrow, width, factor * width);
    last = product(wide, 4 * width, width);
  }
  graph.output('last', graph.apply('Cast', [last], { to: 1 }));
  const session = await InferenceSession.create(graph.toModel(), SESSION_OPTIONS);
  const bytes = randomFillSync(new Uint8Array(maxTokens * 4 * width));
  const tensor = (rows: number, columns: number) =>
    new Tensor(bytes.subarray(0, rows * columns), [rows, columns]);
  return {
    tokensIn: (text: string) => tokenize(vocabulary, text, maxTokens).length,
    async run(lengths: readonly number[]) {
      for (const tokens of lengths)
        await session.run({ narrow: tensor(tokens, width), wide: tensor(tokens, 4 * width) });
    },
  };
}

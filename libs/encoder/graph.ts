import { MODEL } from './model.ts';
import { OnnxGraph } from './onnx.ts';
import { quantize } from './quantize.ts';
import type { Weights } from './weights.ts';

const NORM = { epsilon: 1e-12 };

/** The model's layers in int8, from `embeddings` (1 × tokens × width) to `states` of the same shape. */
export function buildGraph(weights: Weights): Buffer {
  const graph = new OnnxGraph();
  const joined = (names: string[], part: string) =>
    new Float32Array(
      Buffer.concat(names.map((name) => new Uint8Array(weights.tensor(`${name}.${part}`).buffer))).buffer,
    );
  const normOf = (name: string) =>
    ['weight', 'bias'].map((part) => graph.constant(weights.tensor(`${name}.LayerNorm.${part}`)));
  const dense = (input: string, ...names: string[]) => {
    const bias = Float32Array.from(names.flatMap((name) => [...weights.tensor(`${name}.bias`)]));
    const { values, scales } = quantize(joined(names, 'weight'), bias.length);
    const matrix = graph.constant(values, [values.length / bias.length, bias.length]);
    const inputs = [input, matrix, graph.constant(scales), '', graph.constant(bias)];
    return graph.apply('com.microsoft:DynamicQuantizeMatMul', inputs);
  };
  const addAndNorm = (name: string, input: string, skip: string) =>
    graph.apply(
      'com.microsoft:SkipLayerNormalization',
      [dense(input, `${name}.dense`), skip, ...normOf(name)],
      NORM,
    );

  let states = graph.apply('LayerNormalization', [graph.input('embeddings'), ...normOf('embeddings')], NORM);
  for (let index = 0; index < MODEL.layers; index++) {
    const layer = `encoder.layer.${index}`;
    const roles = ['query', 'key', 'value'].map((role) => `${layer}.attention.self.${role}`);
    const context = graph.apply('com.microsoft:MultiHeadAttention', graph.split(dense(states, ...roles), 3), {
      num_heads: MODEL.heads,
    });
    const attended = addAndNorm(`${layer}.attention.output`, context, states);
    const widened = graph.apply('com.microsoft:Gelu', [dense(attended, `${layer}.intermediate.dense`)]);
    states = addAndNorm(`${layer}.output`, widened, attended);
  }
  graph.output('states', states);
  return graph.toModel();
}

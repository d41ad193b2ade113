import type { Model } from './model.ts';
import { OnnxGraph } from './onnx.ts';
import type { Tensors } from './weights.ts';

/** GELU gives nothing below minus this. */
const GELU_DEPTH = 0.171;

/** The byte that stands for 0 in a token's activations. Those below it hold GELU's negative values. */
const ZERO_BYTE = 12;

/** Some of the model's layers in int8, from `input` (1 × tokens × width) to `states` of the same shape. */
export function buildGraph(model: Model, weights: Tensors, from: number, to: number): Buffer {
  const bert = new Bert(model, weights);
  let states = bert.graph.input('input');
  if (from === 0) states = bert.norm('embeddings', states);
  for (let index = from; index < to; index++) {
    const layer = `encoder.layer.${index}`;
    states = bert.feedForward(layer, bert.attention(`${layer}.attention`, states));
  }
  bert.graph.output('states', states);
  return bert.graph.toModel();
}

/** Adds the parts of a BERT to a graph. Each takes the name of its weights and its input, and gives its output. */
class Bert {
  readonly graph = new OnnxGraph();
  readonly #model: Model;
  readonly #weights: Tensors;
  /** `ZERO_BYTE` once for each token, which all layers share. */
  #zeroList: string | undefined;

  constructor(model: Model, weights: Tensors) {
    this.#model = model;
    this.#weights = weights;
  }

  norm(name: string, input: string): string {
    const { graph } = this;
    const parts = ['weight', 'bias'].map((part) =>
      graph.constant(this.#weights.tensor(`${name}.LayerNorm.${part}`)),
    );
    return graph.apply('LayerNormalization', [input, ...parts], { epsilon: 1e-12 });
  }

  attention(name: string, input: string): string {
    const { graph } = this;
    const roles = ['query', 'key', 'value'].map((role) => `${name}.self.${role}`);
    const context = this.#attend(this.#dense(roles, input));
    const output = this.#dense([`${name}.output.dense`], context);
    return this.norm(`${name}.output`, graph.apply('Add', [output, input]));
  }

  feedForward(name: string, input: string): string {
    const { graph } = this;
    const wide = graph.apply('com.microsoft:Gelu', [this.#dense([`${name}.intermediate.dense`], input)]);
    const output = this.#denseByToken([`${name}.output.dense`], wide);
    return this.norm(`${name}.output`, graph.apply('Add', [output, input]));
  }

  /** On texts this short, plain products that read each head in place beat the runtime's own attention. */
  #attend(queriesKeysValues: string): string {
    const { graph } = this;
    const { heads, width } = this.#model;
    const product = (left: string, right: string, attributes: Record<string, number>) =>
      graph.apply('com.microsoft:FusedMatMul', [left, right], { transBatchB: 1, ...attributes });
    const tokenByHead = this.#reshape(queriesKeysValues, [-1, 3 * heads, width / heads]);
    const [queries = '', keys = '', values = ''] = graph.split(tokenByHead, 3, 1);
    const scores = product(queries, keys, { transBatchA: 1, transB: 1, alpha: Math.sqrt(heads / width) });
    const headByToken = product(graph.apply('Softmax', [scores]), values, {});
    return this.#reshape(graph.apply('Transpose', [headByToken], { perm: [1, 0, 2] }), [1, -1, width]);
  }

  #reshape(value: string, shape: number[]): string {
    return this.graph.apply('Reshape', [value, this.graph.constant(BigInt64Array.from(shape, BigInt))]);
  }

  /** Dense layers with one input as a single product. The whole input is rounded to one scale. */
  #dense(names: string[], input: string): string {
    const { matrix, scales, bias } = this.#constants(names);
    return this.graph.apply('com.microsoft:DynamicQuantizeMatMul', [input, matrix, scales, '', bias]);
  }

  /**
   * The same for the output of GELU, with a scale for each token. A few tokens have huge activations there,
   * which under one scale would cause two thirds of the error of the whole model.
   */
  #denseByToken(names: string[], input: string): string {
    const { graph } = this;
    const { matrix, scales, bias } = this.#constants(names);
    const scalar = (value: number) => graph.constant(Float32Array.of(value), []);
    const zero = graph.constant(Uint8Array.of(ZERO_BYTE), []);
    const peaks = graph.apply('ReduceMax', [input], { axes: [-1] });
    const steps = graph.apply('Max', [
      graph.apply('Div', [peaks, scalar(255 - ZERO_BYTE)]),
      scalar(GELU_DEPTH / ZERO_BYTE),
    ]);
    const stepList = this.#reshape(steps, [-1]);
    this.#zeroList ??= graph.apply('Expand', [zero, graph.apply('Shape', [stepList])]);
    const bytes = graph.apply('QuantizeLinear', [input, stepList, this.#zeroList], { axis: 1 });
    const product = graph.apply('com.microsoft:MatMulIntegerToFloat', [bytes, matrix, steps, scales, zero]);
    // The product's own bias would be multiplied by each token's step.
    return graph.apply('Add', [product, bias]);
  }

  #constants(names: string[]) {
    const bias = this.#joined(names, 'bias');
    const { values, scales } = quantize(this.#joined(names, 'weight'), bias.length);
    return {
      matrix: this.graph.constant(values, [values.length / bias.length, bias.length]),
      scales: this.graph.constant(scales),
      bias: this.graph.constant(bias),
    };
  }

  /** Tensors of one size, end to end. */
  #joined(names: string[], part: string): Float32Array {
    const tensors = names.map((name) => this.#weights.tensor(`${name}.${part}`));
    const joined = new Float32Array(tensors.reduce((sum, { length }) => sum + length, 0));
    for (const [index, tensor] of tensors.entries()) joined.set(tensor, index * tensor.length);
    return joined;
  }
}

interface QuantizedMatrix {
  /** A row for each input, a column for each output. */
  values: Int8Array;
  /** What one step of each column is worth. */
  scales: Float32Array;
}

const LARGEST = 127;

/**
 * Rounds the weights of a dense layer, given as a row for each output, to int8.
 *
 * Without VNNI, x86 multiplies neighbouring weights by inputs of up to 255 and adds each pair in 16 bits,
 * which saturate. So the scale bounds the sum of a pair as well, and every processor gets the exact product.
 */
export function quantize(weights: Float32Array, outputs: number): QuantizedMatrix {
  const inputs = weights.length / outputs;
  const values = new Int8Array(weights.length);
  const scales = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const row = weights.subarray(output * inputs, (output + 1) * inputs);
    let reach = 0;
    for (let input = 0; input < inputs; input += 2) {
      const first = row[input] ?? 0;
      const second = row[input + 1] ?? 0;
      reach = Math.max(reach, Math.abs(first), Math.abs(second), Math.abs(first + second));
    }
    const scale = reach / LARGEST || 1;
    scales[output] = scale;
    for (let input = 0; input < inputs; input++) {
      values[input * outputs + output] = Math.round((row[input] ?? 0) / scale);
    }
  }
  return { values, scales };
}

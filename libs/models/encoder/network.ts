import { normalize } from './encoder.ts';
import type { Model } from './model.ts';
import { InferenceSession, Tensor } from './runtime.ts';
import { Weights } from './weights.ts';

export const SESSION_OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // The graph is already as it should run. The optimizer would fuse each sum and norm into a slower operator.
  graphOptimizationLevel: 'disabled',
};

/** The model on one thread: token ids in, a vector out. */
export class Network {
  readonly #session: InferenceSession;
  readonly #weights: Weights;
  readonly #width: number;
  readonly #input: Float32Array;
  /** What is added to the word at each place: the vectors of its position and of the first segment. */
  readonly #places: Float32Array;

  private constructor({ width, maxTokens }: Model, session: InferenceSession, weights: Weights) {
    this.#width = width;
    this.#input = new Float32Array(maxTokens * width);
    this.#session = session;
    this.#weights = weights;
    const segment = weights.tensor('embeddings.token_type_embeddings.weight');
    this.#places = weights
      .tensor('embeddings.position_embeddings.weight')
      .subarray(0, this.#input.length)
      .map((value, index) => value + (segment[index % width] ?? 0));
  }

  static async open(model: Model, graph: Uint8Array, weightsPath: string): Promise<Network> {
    return new Network(
      model,
      await InferenceSession.create(graph, SESSION_OPTIONS),
      new Weights(weightsPath),
    );
  }

  /** One text a call: the range of the int8 inputs is found for each call, so neighbours would move a vector. */
  async encode(ids: Int32Array): Promise<Float32Array> {
    const width = this.#width;
    const embeddings = new Tensor(this.#embed(ids), [1, ids.length, width]);
    const states = (await this.#session.run({ embeddings })).states?.data as Float32Array;
    const sum = new Float32Array(width);
    for (let start = 0; start < states.length; start += width) {
      for (let index = 0; index < width; index++)
        sum[index] = (sum[index] ?? 0) + (states[start + index] ?? 0);
    }
    return normalize(sum);
  }

  async close(): Promise<void> {
    this.#weights.close();
    await this.#session.release();
  }

  #embed(ids: Int32Array): Float32Array {
    const width = this.#width;
    const input = this.#input.subarray(0, ids.length * width);
    const places = this.#places;
    ids.forEach((id, at) => {
      const row = input.subarray(at * width, (at + 1) * width);
      this.#weights.readRow('embeddings.word_embeddings.weight', id, row);
    });
    for (let index = 0; index < input.length; index++)
      input[index] = (input[index] ?? 0) + (places[index] ?? 0);
    return input;
  }
}

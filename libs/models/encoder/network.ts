import { addScaled, dot } from '../../vectors/dense/index.ts';
import type { Graphs, Top } from './compiled.ts';
import { normalize } from './encoder.ts';
import { type LowerStates, recall, remember } from './lower-states.ts';
import type { Model } from './model.ts';
import { InferenceSession, Tensor } from './runtime.ts';
import type { Purpose } from './tuning.ts';
import { Weights } from './weights.ts';

export const SESSION_OPTIONS: InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // The graph is already as it should run. The optimizer would fuse each sum and norm into a slower operator.
  graphOptimizationLevel: 'disabled',
};

/** The model on one thread: token ids in, a vector out. */
export class Network {
  readonly #graphs: Graphs;
  /** Each is opened at its first use, as it holds a copy of its weights. */
  readonly #sessions = new Map<Uint8Array, InferenceSession>();
  readonly #lowerStates: LowerStates;
  readonly #weights: Weights;
  readonly #width: number;
  readonly #input: Float32Array;
  /** What is added to the word at each place: the vectors of its position and of the first segment. */
  readonly #places: Float32Array;

  constructor({ width, maxTokens }: Model, graphs: Graphs, weightsPath: string, lowerStates: LowerStates) {
    const weights = new Weights(weightsPath);
    this.#width = width;
    this.#input = new Float32Array(maxTokens * width);
    this.#graphs = graphs;
    this.#lowerStates = lowerStates;
    this.#weights = weights;
    const segment = weights.tensor('embeddings.token_type_embeddings.weight');
    this.#places = weights
      .tensor('embeddings.position_embeddings.weight')
      .subarray(0, this.#input.length)
      .map((value, index) => value + (segment[index % width] ?? 0));
  }

  /** One text a call: the range of the int8 inputs is found for each call, so neighbours would move a vector. */
  async encode(ids: Int32Array, purpose: Purpose | undefined): Promise<Float32Array> {
    const { lower, tops } = this.#graphs;
    const top = (purpose && tops[purpose]) || tops.general;
    let states = recall(this.#lowerStates, ids);
    if (!states) {
      states = await this.#run(lower, this.#embed(ids));
      // Facts are the last that a text is asked for.
      if (purpose !== 'facts') remember(this.#lowerStates, ids, states);
    }
    return pooled(await this.#run(top.graph, states), this.#width, top);
  }

  async close(): Promise<void> {
    this.#weights.close();
    for (const session of this.#sessions.values()) await session.release();
  }

  async #run(graph: Uint8Array, states: Float32Array): Promise<Float32Array> {
    // The runtime does not read shared memory.
    const session =
      this.#sessions.get(graph) ?? (await InferenceSession.create(graph.slice(), SESSION_OPTIONS));
    this.#sessions.set(graph, session);
    const input = new Tensor(states, [1, states.length / this.#width, this.#width]);
    return (await session.run({ input })).states?.data as Float32Array;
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

function pooled(states: Float32Array, width: number, { pooling }: Top): Float32Array {
  const sum = new Float32Array(width);
  for (let start = 0; start < states.length; start += width) {
    const token = states.subarray(start, start + width);
    addScaled(sum, token, pooling ? Math.exp(dot(token, pooling)) : 1);
  }
  return normalize(sum);
}

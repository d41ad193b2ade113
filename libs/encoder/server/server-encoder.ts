import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Encoder, OpenOptions } from '../encoder.ts';
import type { ServerSettings } from '../settings.ts';
import { EmbeddingsClient, type ServerFailure } from './client.ts';
import { Turns } from './turns.ts';

/** Well above a title with its lead, and near the 512 tokens that many models read. */
const MAX_CHARACTERS = 2000;

/** A text this short is not refused for its length. */
const MIN_CHARACTERS = 32;

const FIRST_WAIT = 250;
const LONGEST_WAIT = 15_000;

/** The encoder of an OpenAI-compatible server. Opening asks once, so that a wrong setting shows at once. */
export async function openServerEncoder(settings: ServerSettings, options: OpenOptions): Promise<Encoder> {
  const client = new EmbeddingsClient(settings);
  const [probe] = await client.embed([`${settings.prefix}news`]);
  return new ServerEncoder(client, settings, probe?.length ?? 0, options);
}

class ServerEncoder implements Encoder {
  readonly name: string;
  readonly dimensions: number;
  readonly #client: EmbeddingsClient;
  readonly #settings: ServerSettings;
  readonly #options: OpenOptions;
  readonly #turns: Turns;
  readonly #closing = new AbortController();
  /** Ends the waiting between attempts. */
  readonly #stop: AbortSignal;

  constructor(client: EmbeddingsClient, settings: ServerSettings, dimensions: number, options: OpenOptions) {
    const { model, prefix, concurrency } = settings;
    this.name = prefix ? `${model} ${JSON.stringify(prefix)}` : model;
    this.dimensions = dimensions;
    this.#client = client;
    this.#settings = settings;
    this.#options = options;
    this.#turns = new Turns(concurrency);
    this.#stop = AbortSignal.any([this.#closing.signal, ...(options.signal ? [options.signal] : [])]);
    setMaxListeners(concurrency, this.#stop);
  }

  async encode(texts: readonly string[], { background = false } = {}): Promise<Float32Array[]> {
    const { batchSize } = this.#settings;
    // Servers refuse an empty text.
    const inputs = texts.map((text) => text.trim().slice(0, MAX_CHARACTERS) || '.');
    let failure: unknown;
    const send = async (batch: string[]) => {
      if (failure) throw failure;
      return this.#embedWhatFits(batch).catch((error) => {
        failure = error;
        throw error;
      });
    };
    const requests = [];
    for (let start = 0; start < inputs.length; start += batchSize) {
      requests.push(this.#turns.take(background, () => send(inputs.slice(start, start + batchSize))));
    }
    return (await Promise.all(requests)).flat();
  }

  async close(): Promise<void> {
    this.#closing.abort();
    this.#client.close();
  }

  /** Halves a batch that is too much for the server, and at last the text, so that no article stops the monitor. */
  async #embedWhatFits(texts: string[]): Promise<Float32Array[]> {
    try {
      return await this.#embedPatiently(texts);
    } catch (error) {
      if ((error as ServerFailure).remedy !== 'less') throw error;
      if (texts.length > 1) {
        const first = await this.#embedWhatFits(texts.slice(0, texts.length >> 1));
        return [...first, ...(await this.#embedWhatFits(texts.slice(first.length)))];
      }
      const [text = ''] = texts;
      if (text.length < MIN_CHARACTERS) throw error;
      return this.#embedWhatFits([text.slice(0, text.length >> 1)]);
    }
  }

  async #embedPatiently(texts: string[]): Promise<Float32Array[]> {
    const { prefix, retryFor } = this.#settings;
    const input = texts.map((text) => prefix + text.toWellFormed());
    const deadline = performance.now() + retryFor;
    for (let backOff = FIRST_WAIT; ; backOff = Math.min(2 * backOff, LONGEST_WAIT)) {
      try {
        return await this.#client.embed(input);
      } catch (error) {
        const failure = error as ServerFailure;
        const wait = Math.min(Math.max(failure.wait ?? 0, backOff), deadline - performance.now());
        if (failure.remedy !== 'wait' || wait <= 0 || this.#stop.aborted) throw failure;
        this.#options.onRetry?.(failure);
        await sleep(wait, undefined, { signal: this.#stop }).catch(() => Promise.reject(failure));
      }
    }
  }
}

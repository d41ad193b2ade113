import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { InputError } from '../../../platform/errors/index.ts';
import type { Encoder, OpenOptions } from '../encoder.ts';
import type { ServerSettings } from '../settings.ts';
import { EmbeddingsClient, type ServerFailure } from './client.ts';

/** Well above a title with its lead, and near the 512 tokens that many models read. */
const MAX_CHARACTERS = 2000;

/** A text this short is not refused for its length. */
const MIN_CHARACTERS = 32;

/** A text is at fault once the server has failed for it this often, and has encoded another after each time. */
const STRIKES = 3;

const PROBE = 'news';
const SHOWN_CHARACTERS = 40;

const FIRST_WAIT = 250;
const LONGEST_WAIT = 15_000;

/** The encoder of an OpenAI-compatible server. Opening asks once, so that a wrong setting shows at once. */
export async function openServerEncoder(settings: ServerSettings, options: OpenOptions): Promise<Encoder> {
  const client = new EmbeddingsClient(settings);
  const [probe] = await client.embed([`${settings.prefix}${PROBE}`]);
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
  /** What the server's last `Retry-After` asked for. It holds for later calls too. */
  #pause: { failure: ServerFailure; until: number } | undefined;
  #probes = 0;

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
      return this.#embedOrBlame(batch).catch((error) => {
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

  /** Halves a batch that fails, down to the text that is the cause, which is cut if it is too long. */
  async #embedOrBlame(texts: string[]): Promise<Float32Array[]> {
    const [text = ''] = texts;
    for (let strike = 1; ; strike++) {
      const outcome = await this.#persist(texts, ['busy']).catch((error: ServerFailure) => error);
      if (Array.isArray(outcome)) return outcome;
      if (outcome.kind === 'busy') throw outcome;
      const mayBeCut = outcome.kind === 'too-much' && (texts.length > 1 || text.length >= MIN_CHARACTERS);
      if (!mayBeCut) await this.#probe(outcome, texts);
      if (texts.length > 1) {
        const first = await this.#embedOrBlame(texts.slice(0, texts.length >> 1));
        return [...first, ...(await this.#embedOrBlame(texts.slice(first.length)))];
      }
      if (mayBeCut) return this.#embedOrBlame([text.slice(0, text.length >> 1)]);
      if (strike === STRIKES) {
        const start = JSON.stringify(text.slice(0, SHOWN_CHARACTERS));
        throw new InputError(
          `${outcome.message} It encodes other texts, but not the one that begins ${start}.`,
        );
      }
      await this.#rest(strike * FIRST_WAIT, outcome);
    }
  }

  /**
   * Returns once the server has encoded a harmless text, which is new each time so that no cache answers. After a
   * silence it is as long as those that failed, since a server that is overloaded still manages a word.
   */
  async #probe({ kind }: ServerFailure, failed: string[]): Promise<void> {
    const length = kind === 'silent' ? Math.max(...failed.map((text) => text.length)) : 0;
    const probe = `${PROBE} ${++this.#probes}`.padEnd(length, ` ${PROBE}`);
    await this.#persist([probe], ['busy', 'silent', 'broken']).catch((error: ServerFailure) => {
      // It is up, if it can say that.
      if (error.kind !== 'too-much' || length === 0) throw error;
    });
  }

  /** Asks again after failures of these kinds, for as long as the caller can wait. */
  async #persist(texts: string[], kinds: ServerFailure['kind'][]): Promise<Float32Array[]> {
    const { prefix, retryFor } = this.#settings;
    const input = texts.map((text) => prefix + text.toWellFormed());
    const deadline = performance.now() + Math.min(retryFor, this.#options.longestWait ?? retryFor);
    const left = () => deadline - performance.now();
    for (let backOff = FIRST_WAIT; ; backOff = Math.min(2 * backOff, LONGEST_WAIT)) {
      const pause = this.#pause;
      if (pause && pause.until > performance.now()) {
        if (pause.until > deadline) throw pause.failure;
        await this.#rest(pause.until - performance.now(), pause.failure);
      }
      try {
        return await this.#client.embed(input);
      } catch (error) {
        const failure = error as ServerFailure;
        if (failure.wait)
          this.#pause = { failure, until: performance.now() + Math.min(failure.wait, retryFor) };
        if (!kinds.includes(failure.kind) || left() <= 0 || this.#stop.aborted) throw failure;
        this.#options.onRetry?.(failure);
        await this.#rest(Math.min(backOff, left()), failure);
      }
    }
  }

  #rest(milliseconds: number, failure: ServerFailure): Promise<void> {
    return sleep(Math.max(0, milliseconds), undefined, { signal: this.#stop }).catch(() =>
      Promise.reject(failure),
    );
  }
}

/** Lets a few tasks run at once. The others wait in order, those of the background behind the rest. */
class Turns {
  readonly #urgent: (() => void)[] = [];
  readonly #background: (() => void)[] = [];
  #free: number;

  constructor(concurrency: number) {
    this.#free = concurrency;
  }

  async take<T>(background: boolean, task: () => Promise<T>): Promise<T> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((start) => (background ? this.#background : this.#urgent).push(start));
    try {
      return await task();
    } finally {
      const next = this.#urgent.shift() ?? this.#background.shift();
      if (next) next();
      else this.#free++;
    }
  }
}

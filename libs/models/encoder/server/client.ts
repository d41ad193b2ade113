import { setMaxListeners } from 'node:events';
import { STATUS_CODES } from 'node:http';
import { z } from 'zod';
import { Failure, messageOf, PassingFailure } from '../../../platform/errors/index.ts';
import { type Answer, jsonOf, post, retryAfter } from '../../../platform/http/index.ts';
import { normalize } from '../encoder.ts';
import type { ServerSettings } from '../settings.ts';

const SHOWN_LENGTH = 300;
const BUSY = [408, 429, 503];

/** Servers give 400, 413, 422 or 500 for too much text, so its words have to tell. */
const TOO_MUCH = /too (large|long|big|many)|context (size|length)|maximum|exceed|tokens/i;

const answerSchema = z.object({
  data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })),
});

const errorSchema = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
]);

/**
 * - `busy`: it asks to be tried later;
 * - `too-much`: it wants less text;
 * - `silent`, `broken`: no answer, or an error of its own. Either may pass in a moment;
 * - `refused`: an answer that will stay until somebody changes something.
 *
 * The last three do not tell whether the server or a text is at fault.
 */
type Kind = 'busy' | 'too-much' | 'silent' | 'broken' | 'refused';

export class ServerFailure extends PassingFailure {
  readonly kind: Kind;
  /** How long the server asks us to wait, in milliseconds. */
  readonly wait: number | undefined;

  constructor(message: string, kind: Kind, wait?: number) {
    super(message);
    this.kind = kind;
    this.wait = wait;
  }
}

/** Speaks the embeddings protocol of the OpenAI API, a request at a time. */
export class EmbeddingsClient {
  readonly #settings: ServerSettings;
  readonly #url: URL;
  readonly #closing = new AbortController();
  #dimensions: number | undefined;

  constructor(settings: ServerSettings) {
    this.#settings = settings;
    setMaxListeners(settings.concurrency, this.#closing.signal);
    this.#url = new URL(settings.url);
    const base = this.#url.pathname.replace(/(?<!\/)\/+$/, '') || '/v1';
    this.#url.pathname = base.endsWith('/embeddings') ? base : `${base}/embeddings`;
  }

  /** A unit vector for each text. Throws only a `ServerFailure`. */
  async embed(input: readonly string[]): Promise<Float32Array[]> {
    const answer = await this.#post(input).catch((error) => {
      throw this.#failure(`gave no answer: ${messageOf(error)}`, 'silent');
    });
    if (answer.status !== 200) throw this.#refusal(answer);
    const data = answerSchema.safeParse(jsonOf(answer.text)).data?.data;
    if (data?.length !== input.length)
      throw this.#failure('did not answer with a vector for each text', 'refused');
    return data
      .sort((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map(({ embedding }) => this.#toVector(embedding));
  }

  close(): void {
    this.#closing.abort(new Failure('the encoder is closed'));
  }

  #post(input: readonly string[]): Promise<Answer> {
    const { model, key, timeout } = this.#settings;
    return post(this.#url, {
      body: JSON.stringify({ model, input, encoding_format: 'float' }),
      headers: { authorization: key && `Bearer ${key.reveal()}` },
      timeout,
      signal: this.#closing.signal,
    });
  }

  #toVector(numbers: number[]): Float32Array {
    this.#dimensions ??= numbers.length;
    if (numbers.length === this.#dimensions) return normalize(Float32Array.from(numbers));
    const change = `now gives vectors of ${numbers.length} numbers, not ${this.#dimensions}`;
    throw this.#failure(`${change}. Another model needs another name in encoder.server.model`, 'refused');
  }

  #refusal({ status, headers, text }: Answer): ServerFailure {
    const { key } = this.#settings;
    const given = errorSchema.safeParse(jsonOf(text)).data ?? STATUS_CODES[status] ?? '';
    const reason = (key ? given.replaceAll(key.reveal(), String(key)) : given).slice(0, SHOWN_LENGTH);
    const answer = `answered ${status}: ${reason.replace(/(?<![\s.])[\s.]+$/, '')}`;
    if (status === 401 || status === 403)
      return this.#failure(`${answer}. Check encoder.server.key`, 'refused');
    if (status === 404) return this.#failure(`${answer}. Check encoder.server.url and .model`, 'refused');
    if (status === 413 || ([400, 422, 500].includes(status) && TOO_MUCH.test(given))) {
      return this.#failure(answer, 'too-much');
    }
    if (BUSY.includes(status)) return this.#failure(answer, 'busy', retryAfter(headers, Date.now()));
    return this.#failure(answer, status >= 500 && status !== 501 ? 'broken' : 'refused');
  }

  /** The address is shown without its login and query, which may hold a secret. */
  #failure(what: string, kind: Kind, wait?: number): ServerFailure {
    const { origin, pathname } = this.#url;
    return new ServerFailure(`The embeddings server at ${origin}${pathname} ${what}.`, kind, wait);
  }
}

import { STATUS_CODES } from 'node:http';
import { EnvHttpProxyAgent, request } from 'undici';
import { z } from 'zod';
import { codeOf, Failure, messageOf } from '../../errors/index.ts';
import { type ResponseHeaders, readBody, retryAfter } from '../../http/index.ts';
import { formatDuration } from '../../settings/index.ts';
import type { ServerSettings } from '../settings.ts';
import { normalize } from '../vector.ts';

/** Room for 8,192 numbers of 30 characters. */
const BYTES_FOR_A_TEXT = 250_000;

const SHOWN_LENGTH = 300;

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

/** What may help: asking again later, asking for less, or nothing. */
type Remedy = 'wait' | 'less' | 'none';

export class ServerFailure extends Failure {
  readonly remedy: Remedy;
  /** How long the server asks us to wait, in milliseconds. */
  readonly wait: number | undefined;

  constructor(message: string, remedy: Remedy, wait?: number) {
    super(message);
    this.remedy = remedy;
    this.wait = wait;
  }
}

/** Speaks the embeddings protocol of the OpenAI API, a request at a time. */
export class EmbeddingsClient {
  readonly #settings: ServerSettings;
  readonly #url: URL;
  readonly #dispatcher = new EnvHttpProxyAgent({ headersTimeout: 0, bodyTimeout: 0 });
  #dimensions: number | undefined;

  constructor(settings: ServerSettings) {
    this.#settings = settings;
    this.#url = new URL(settings.url);
    const base = this.#url.pathname.replace(/\/+$/, '') || '/v1';
    this.#url.pathname = base.endsWith('/embeddings') ? base : `${base}/embeddings`;
  }

  /** A unit vector for each text. Throws only a `ServerFailure`. */
  async embed(input: readonly string[]): Promise<Float32Array[]> {
    const { status, headers, body } = await this.#post(input).catch((error) => {
      throw this.#failure(this.#explain(error), 'wait');
    });
    if (status !== 200) throw this.#refusal(status, headers, body);
    const data = answerSchema.safeParse(parseJson(body)).data?.data;
    if (data?.length !== input.length)
      throw this.#failure('did not answer with a vector for each text', 'none');
    return data
      .sort((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map(({ embedding }) => this.#toVector(embedding));
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  async #post(input: readonly string[]) {
    const { model, key, timeout } = this.#settings;
    const response = await request(this.#url, {
      method: 'POST',
      dispatcher: this.#dispatcher,
      signal: AbortSignal.timeout(timeout),
      headers: { 'content-type': 'application/json', authorization: key && `Bearer ${key.reveal()}` },
      body: JSON.stringify({ model, input, encoding_format: 'float' }),
    });
    const limit = { bytes: input.length * BYTES_FOR_A_TEXT, setting: 'more than any vectors need' };
    const body = (await readBody(response.body, limit)).toString();
    const headers = { 'retry-after': response.headers['retry-after']?.toString() };
    return { status: response.statusCode, headers, body };
  }

  #toVector(numbers: number[]): Float32Array {
    this.#dimensions ??= numbers.length;
    if (numbers.length === this.#dimensions) return normalize(Float32Array.from(numbers));
    const change = `now gives vectors of ${numbers.length} numbers, not ${this.#dimensions}`;
    throw this.#failure(`${change}. Another model needs another name in encoder.server.model`, 'none');
  }

  #explain(error: unknown): string {
    return error instanceof Error && error.name === 'TimeoutError'
      ? `did not answer within ${formatDuration(this.#settings.timeout)} (encoder.server.timeout)`
      : `gave no answer: ${messageOf(error) || codeOf(error)}`;
  }

  #refusal(status: number, headers: ResponseHeaders, body: string): ServerFailure {
    const { key } = this.#settings;
    const given = errorSchema.safeParse(parseJson(body)).data ?? STATUS_CODES[status] ?? '';
    const reason = (key ? given.replaceAll(key.reveal(), String(key)) : given).slice(0, SHOWN_LENGTH);
    const answer = `answered ${status}: ${reason.replace(/[\s.]+$/, '')}`;
    if (status === 401 || status === 403) return this.#failure(`${answer}. Check encoder.server.key`, 'none');
    if (status === 404) return this.#failure(`${answer}. Check encoder.server.url and .model`, 'none');
    if (status === 413 || ([400, 422, 500].includes(status) && TOO_MUCH.test(given))) {
      return this.#failure(answer, 'less');
    }
    const mayPass = status === 408 || status === 429 || (status >= 500 && status !== 501);
    return this.#failure(answer, mayPass ? 'wait' : 'none', retryAfter(headers, Date.now()));
  }

  /** The query is left out, since some services take their key there. */
  #failure(what: string, remedy: Remedy, wait?: number): ServerFailure {
    const { origin, pathname } = this.#url;
    return new ServerFailure(`The embeddings server at ${origin}${pathname} ${what}.`, remedy, wait);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

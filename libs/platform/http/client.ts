import { type Dispatcher, request } from 'undici';
import { codeOf } from '../errors/index.ts';
import { formatDuration, type Limits } from '../settings/index.ts';
import type { Reach } from './addresses.ts';
import { HttpFailure, toHttpFailure, withDeadline } from './failure.ts';
import { basicAuthorization, withLoginOf } from './login.ts';
import { ACCEPT_ENCODING, firstValues, type ResponseHeaders, readBody, type SizeLimit } from './response.ts';
import { type Resolver, Routes } from './routes.ts';

/** The name that a robots.txt may address. */
export const ROBOT_NAME = 'crosswire';

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const PERMANENT_REDIRECTS = new Set([301, 308]);
const CLOSED_UNANSWERED = new Set<string | undefined>(['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE']);

export interface HttpOptions {
  limits: Pick<Limits, 'requestTime' | 'redirects'>;
  /** An address or e-mail for the User-Agent, at which an outlet can reach the operator. */
  contact?: string;
  resolver?: Resolver;
}

export interface HttpRequest {
  size: SizeLimit;
  headers?: Record<string, string | undefined>;
  /** The reach of the content that the address was found in. Left out only when the operator named it. */
  reach?: Reach;
  /** Sees the target of each redirect before it is requested, and may refuse it by throwing. */
  beforeRedirect?(url: URL): Promise<void>;
  signal?: AbortSignal;
}

export interface HttpResponse {
  status: number;
  headers: ResponseHeaders;
  /** Decompressed. Empty unless the status is one of success. */
  body: Buffer;
  /** The address that answered. */
  url: string;
  /** The last address that permanent redirects alone led to, if the first redirect was one. */
  movedTo?: string;
  /** For requests to the addresses that this response names. */
  reach: Reach;
}

/** Fetches feeds and pages. Any status is an answer; where there is none, it throws an `HttpFailure`. */
export class HttpClient {
  readonly #limits: HttpOptions['limits'];
  readonly #userAgent: string;
  readonly #routes: Routes;

  constructor({ limits, contact, resolver }: HttpOptions) {
    this.#limits = limits;
    this.#userAgent = `${ROBOT_NAME}/1 (news feed monitor${contact ? `; +${contact}` : ''})`;
    this.#routes = new Routes({ resolver, connectTime: limits.requestTime });
  }

  get(address: string, options: HttpRequest): Promise<HttpResponse> {
    const time = this.#limits.requestTime;
    const late = `it did not answer in full within ${formatDuration(time)} (limits.requestTime)`;
    return withDeadline({ time, late, signal: options.signal }, (signal) =>
      this.#follow(address, { ...options, signal }),
    );
  }

  /** Idle connections keep no process alive, so only a short-lived owner needs this. */
  close(): Promise<void> {
    return this.#routes.close();
  }

  async #follow(address: string, options: HttpRequest): Promise<HttpResponse> {
    let url = webAddress(address);
    let { reach } = options;
    let movedTo: string | undefined;
    let permanent = true;
    for (let left = this.#limits.redirects; left >= 0; left--) {
      const route = await this.#routes.to(url, reach);
      reach = route.reach;
      const response = await this.#send(url, route.dispatcher, options).catch((error) => {
        throw toHttpFailure(error);
      });
      const { location } = response.headers;
      if (!REDIRECTS.has(response.status) || !location) return { ...response, url: url.href, movedTo, reach };

      // Headers arrive as Latin-1, and servers write addresses in UTF-8.
      const target = Buffer.from(location, 'latin1').toString();
      url = withLoginOf(url, webAddress(target.includes('\ufffd') ? location : target, url));
      permanent &&= PERMANENT_REDIRECTS.has(response.status);
      if (permanent) movedTo = url.href;
      await options.beforeRedirect?.(url);
    }
    throw new HttpFailure(
      'over-limit',
      `it redirects more than ${this.#limits.redirects} times (limits.redirects)`,
    );
  }

  async #send(url: URL, dispatcher: Dispatcher, { headers: asked, size, signal }: HttpRequest) {
    const sent = {
      dispatcher,
      signal,
      headers: {
        'user-agent': this.#userAgent,
        'accept-encoding': ACCEPT_ENCODING,
        authorization: basicAuthorization(url),
        ...asked,
      },
    };
    // A server may close an idle connection just as it is used again, which says nothing of its health.
    const response = await request(url, sent).catch((error) => {
      if (!CLOSED_UNANSWERED.has(codeOf(error))) throw error;
      return request(url, sent);
    });
    const status = response.statusCode;
    const headers = firstValues(response.headers);
    if (status < 300)
      return { status, headers, body: await readBody(response.body, size, headers['content-encoding']) };
    // A body that has all arrived leaves its connection open for the next request; any other closes it.
    response.body.on('error', () => {}).destroy();
    return { status, headers, body: Buffer.alloc(0) };
  }
}

function webAddress(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (url && /^https?:$/.test(url.protocol)) return url;
  const what = url ? `a ${url.protocol} address` : 'a malformed address';
  throw new HttpFailure('unsafe-address', `a link or redirect to ${what} is not followed, only HTTP(S)`);
}

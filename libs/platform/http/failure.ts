import { codeOf, Failure, messageOf } from '../errors/index.ts';

type HttpProblem = 'unreachable' | 'timeout' | 'over-limit' | 'unsafe-address';

/** A request that brought no answer. Its message has no address in it: the caller says whose it is. */
export class HttpFailure extends Failure {
  readonly problem: HttpProblem;

  constructor(problem: HttpProblem, message: string) {
    super(message);
    this.problem = problem;
  }
}

const PLAIN_WORDS: [code: RegExp, words: string][] = [
  [/^(ENOTFOUND|ENODATA)$/, 'no host has that name'],
  [/^(EAI_|ESERVFAIL)/, "the host's name could not be looked up; is the network up?"],
  [/^ECONNREFUSED$/, 'the server refused the connection'],
  [/^E(HOST|NET)(UNREACH|DOWN)$/, 'the network has no route to the server'],
  [/^(ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$/, 'the server did not accept the connection in time'],
  [/^(ECONNRESET|EPIPE|UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH)/, 'the connection broke off too early'],
  [/^CERT_HAS_EXPIRED$/, "the server's certificate has expired"],
  [/^ERR_TLS_CERT_ALTNAME_INVALID$/, "the server's certificate is for another host"],
  [/CERT|^UNABLE_TO_VERIFY/, "the server's certificate is not trusted"],
  [/^(ERR_SSL_|EPROTO$)/, 'no secure connection could be made'],
  [/^(HPE_|HTTPParserError)/, "the server's answer is not HTTP"],
  [/^(Z_|ERR__ERROR_|ERR_BROTLI)/, "the answer's compression is damaged"],
];

/** Puts what the system or undici reported into plain words. */
export function toHttpFailure(error: unknown): HttpFailure {
  if (error instanceof HttpFailure) return error;
  const code =
    (error instanceof Error && error.name === 'HTTPParserError' ? error.name : codeOf(error)) ?? '';
  const [, ofProxy] = /^Proxy response \((\d+)\)/.exec(messageOf(error)) ?? [];
  if (ofProxy) {
    const cause =
      ofProxy === '407' ? 'wants a login, or another: put it in HTTPS_PROXY' : 'did not connect to it';
    return new HttpFailure('unreachable', `the proxy ${cause} (HTTP ${ofProxy})`);
  }
  const words = PLAIN_WORDS.find(([pattern]) => pattern.test(code))?.[1];
  return new HttpFailure('unreachable', words ?? `the request failed: ${messageOf(error) || code}`);
}

interface Deadline {
  /** In milliseconds. */
  time: number;
  /** The message of the `HttpFailure` that is thrown when the time is up. */
  late: string;
  signal?: AbortSignal;
}

/** Ends with the work, the time or the signal, whichever is first. In the last case it throws the signal's reason. */
export async function withDeadline<T>(
  { time, late, signal }: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(() => stop.abort(new HttpFailure('timeout', late)), time);
  // Neither a look-up nor a connection that is being made heeds a signal.
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
  });
  try {
    return await Promise.race([stopped, work(stop.signal)]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

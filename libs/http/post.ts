import { request } from 'undici';
import { formatDuration } from '../settings/index.ts';
import { readBody } from './body.ts';
import { HttpFailure, toHttpFailure } from './failure.ts';
import type { ResponseHeaders } from './headers.ts';
import { basicAuthorization } from './login.ts';
import { Routes } from './routes.ts';

const LARGEST_ANSWER = { bytes: 50e6, setting: 'the most that is read of an answer' };

const routes = new Routes();

export interface Post {
  /** JSON, unless the headers give another type. */
  body: string;
  headers?: Record<string, string | undefined>;
  /** For the whole exchange, in milliseconds. */
  timeout: number;
  signal?: AbortSignal;
}

export interface Answer {
  status: number;
  headers: ResponseHeaders;
  text: string;
}

/**
 * Posts to a server that the operator named, and follows no redirect. Any status is an answer; where there is
 * none, it throws an `HttpFailure`, or the signal's reason.
 */
export async function post(url: URL, { body, headers, timeout, signal }: Post): Promise<Answer> {
  const stop = new AbortController();
  const abort = () => stop.abort(signal?.reason);
  const late = () =>
    stop.abort(new HttpFailure('timeout', `it did not answer within ${formatDuration(timeout)}`));
  signal?.throwIfAborted();
  signal?.addEventListener('abort', abort);
  const timer = setTimeout(late, timeout);
  // Neither a look-up nor a connection that is being made heeds a signal.
  const stopped = new Promise<never>((_, reject) => {
    stop.signal.addEventListener('abort', () => reject(stop.signal.reason));
  });
  try {
    return await Promise.race([stopped, exchange(url, { body, headers, signal: stop.signal })]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', abort);
  }
}

async function exchange(url: URL, { body, headers, signal }: Omit<Post, 'timeout'>): Promise<Answer> {
  const { dispatcher } = await routes.to(url, undefined);
  try {
    const response = await request(url, {
      method: 'POST',
      dispatcher,
      signal,
      body,
      headers: {
        'user-agent': 'crosswire/1',
        'content-type': 'application/json',
        ...headers,
        authorization: headers?.authorization ?? basicAuthorization(url),
      },
    });
    const single = Object.entries(response.headers).map(([name, value]) => [name, [value].flat()[0]]);
    const text = (await readBody(response.body, LARGEST_ANSWER)).toString();
    return { status: response.statusCode, headers: Object.fromEntries(single), text };
  } catch (error) {
    throw toHttpFailure(error);
  }
}

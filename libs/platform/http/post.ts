import { request } from 'undici';
import { formatDuration } from '../settings/index.ts';
import { toHttpFailure, withDeadline } from './failure.ts';
import { basicAuthorization } from './login.ts';
import { firstValues, type ResponseHeaders, readBody } from './response.ts';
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
export function post(url: URL, { timeout: time, signal, ...sent }: Post): Promise<Answer> {
  const late = `it did not answer within ${formatDuration(time)}`;
  return withDeadline({ time, late, signal }, (stop) => exchange(url, { ...sent, signal: stop }));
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
    const text = (await readBody(response.body, LARGEST_ANSWER)).toString();
    return { status: response.statusCode, headers: firstValues(response.headers), text };
  } catch (error) {
    throw toHttpFailure(error);
  }
}

import { STATUS_CODES } from 'node:http';
import type { FeedProblem } from '../../events/index.ts';
import { Failure, messageOf } from '../../platform/errors/index.ts';
import { HttpFailure, type HttpResponse, retryAfter } from '../../platform/http/index.ts';
import { FeedError } from '../feeds/index.ts';

/** Why a feed or page could not be had. Its message has no address in it: the caller says whose it is. */
export class FetchFailure extends Failure {
  readonly problem: FeedProblem;
  /** How long the server asked us to stay away, in milliseconds. */
  readonly retryAfter: number | undefined;

  constructor(problem: FeedProblem, message: string, wait?: number) {
    super(message);
    this.problem = problem;
    this.retryAfter = wait;
  }
}

const CHALLENGE = 'blocked: the site answers with a check for human visitors';

/** The failure that a response other than success stands for. */
export function refusalOf({ status, headers }: HttpResponse): FetchFailure {
  const answer = `HTTP ${status} ${STATUS_CODES[status] ?? ''}`.trim();
  // It holds a whole host, which a 404 has no business doing.
  const wait = status === 404 || status === 410 ? undefined : retryAfter(headers, Date.now());
  const failure = (problem: FeedProblem, words: string) =>
    new FetchFailure(problem, `${words} (${answer})`, wait);

  if (headers['cf-mitigated'] === 'challenge') return failure('blocked', CHALLENGE);
  if (status === 401) return failure('blocked', 'blocked: the site wants a login');
  if (status === 404) return failure('missing', 'nothing is at this address');
  if (status === 410) return failure('gone', 'the site says that it is gone');
  if (status === 429) return failure('throttled', 'the site asks for fewer requests');
  if (status === 511) return failure('unreachable', 'the network wants a sign-in');
  if (status === 503) return failure('server-error', 'the site is unavailable for now');
  if ([402, 403, 406, 451].includes(status)) return failure('blocked', 'blocked: the site refuses access');
  return failure('server-error', status >= 500 ? 'the server has a fault' : 'the server gave no document');
}

/** Sorts whatever fetching or parsing threw. */
export function toFetchFailure(error: unknown): FetchFailure {
  if (error instanceof FetchFailure) return error;
  if (error instanceof HttpFailure) return new FetchFailure(error.problem, error.message);
  const kind = error instanceof FeedError ? error.kind : undefined;
  if (kind === 'challenge') return new FetchFailure('blocked', CHALLENGE);
  if (kind === 'list') {
    return new FetchFailure('not-a-feed', 'it is a list of feeds, which `crosswire feeds import` adds');
  }
  return new FetchFailure(kind === 'limit' ? 'over-limit' : 'not-a-feed', messageOf(error));
}

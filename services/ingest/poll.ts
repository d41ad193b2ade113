import { createHash } from 'node:crypto';
import { freshFor, type HttpClient, type Reach, serverTime } from '../../libs/platform/http/index.ts';
import type { ParsedFeed } from '../../libs/sources/feeds/index.ts';
import {
  FetchFailure,
  type FetchOptions,
  fetchDocument,
  findFeed,
  originOf,
} from '../../libs/sources/fetching/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';
import type { Parsers } from './parsers.ts';
import type { IngestSettings } from './settings.ts';
import type { Sites } from './sites.ts';

/** What tells whether a feed is still as it was at the last success. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  /** Of the body, for the many servers that ignore the other two. */
  digest?: string;
  /** Who gave them. They say nothing of another server's document. */
  host?: string;
}

export interface Target {
  url: string;
  reach?: Reach;
}

export interface PollRequest extends Target, Validators {
  /** The feed's key in the feed list. */
  key: string;
  given: FetchOptions['given'];
  /** Polled if the first address fails. */
  standby?: Target;
  /** Whether a site's page may stand for its feed. Once a feed has been read, a page is a fault. */
  discover: boolean;
  due: number;
}

export interface PollResult {
  /** Absent when nothing has changed. */
  feed?: ParsedFeed;
  validators: Validators;
  /** Whether the server sent the document, and not a 304. */
  whole: boolean;
  /** The address at which the poll began, and whether that was the standby. */
  asked: string;
  stoodBy: boolean;
  isRedirected: boolean;
  /** The address that gave the feed. */
  answered: string;
  movedTo?: string;
  /** Whether the address led to a site's page, and that to the feed. */
  discovered: boolean;
  reach: Reach;
  freshFor?: number;
  serverTime?: number;
  /** Milliseconds. */
  took: number;
}

export const poll = defineEffect<PollRequest, PollResult>('poll');

export function createPoller(
  http: HttpClient,
  parsers: Parsers,
  sites: Sites,
  { limits, polling }: IngestSettings,
  onStart: (request: PollRequest) => void,
): Performer<PollRequest, PollResult> {
  async function read(
    request: PollRequest,
    signal: AbortSignal,
  ): Promise<Omit<PollResult, 'stoodBy' | 'took'>> {
    const { url: asked, given } = request;
    const options = { ...request, http, limits, signal };
    let document = await fetchDocument(asked, options);
    if (document.status === 304 && request.host !== undefined && request.host !== hostOf(document.url)) {
      document = await fetchDocument(asked, { ...options, etag: undefined, lastModified: undefined });
    }
    const { movedTo } = document;
    const isRedirected = document.url !== asked;
    let discovered: string | undefined;
    let feed: ParsedFeed | undefined;

    const whole = document.status !== 304;
    if (whole && request.discover) {
      ({ feed, document, discovered } = await findFeed(asked, document, options, parsers.parseFeed));
    }
    const digest = whole ? createHash('sha256').update(document.body).digest('base64url') : request.digest;
    if (digest !== request.digest)
      feed ??= await parsers.parseFeed(document.body, { ...originOf(document, given), limits });

    // A document replaces both validators; a 304 only those that it carries.
    const kept: Validators = whole ? {} : request;
    const { headers, reach, url: answered } = document;
    const validators = {
      etag: headers.etag || kept.etag,
      lastModified: headers['last-modified'] || kept.lastModified,
      digest,
    };
    return {
      feed,
      // The server would take a document that broke off on its way for one that we have.
      validators: { ...(!feed?.truncated && validators), host: hostOf(answered) },
      whole,
      asked,
      isRedirected,
      answered,
      movedTo: discovered ?? movedTo,
      discovered: discovered !== undefined,
      reach,
      freshFor: freshFor(headers, Date.now()),
      serverTime: serverTime(headers),
    };
  }

  return {
    effect: poll,
    concurrency: polling.concurrency,
    // A host's polls are spaced, but not limited in number: those that hang would hold up the rest.
    laneGap: polling.hostGap,

    async perform(request, signal) {
      onStart(request);
      const began = performance.now();
      const { standby, ...first } = request;
      // A site's page must come whole, to name its feed.
      const unconditional = request.discover && { etag: undefined, lastModified: undefined };
      const result = await read({ ...first, ...unconditional }, signal).then(
        (found) => ({ ...found, stoodBy: false }),
        async (error) => {
          const wait = error instanceof FetchFailure ? error.retryAfter : undefined;
          if (wait) sites.bar(hostOf(first.url) ?? '', Math.min(wait, polling.longestRetryAfter));
          if (!standby || signal.aborted) throw error;
          const { url, reach } = standby;
          return { ...(await read({ ...first, url, reach, discover: false }, signal)), stoodBy: true };
        },
      );
      return { ...result, took: performance.now() - began };
    },
  };
}

const hostOf = (url: string) => URL.parse(url)?.host;

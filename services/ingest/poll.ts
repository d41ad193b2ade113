import { createHash } from 'node:crypto';
import { fetchDocument, findFeed, originOf } from '../../libs/feed-fetch/index.ts';
import type { ParsedFeed } from '../../libs/feeds/index.ts';
import { freshFor, type HttpClient, type Reach } from '../../libs/http/index.ts';
import { defineEffect, type Performer } from '../../libs/stream/index.ts';
import type { Parsers } from './parsers.ts';
import type { IngestSettings } from './settings.ts';

/** What tells whether a feed is still as it was at the last success. */
export interface Validators {
  etag?: string;
  lastModified?: string;
  /** Of the body, for the many servers that ignore the other two. */
  digest?: string;
}

export interface PollRequest extends Validators {
  url: string;
  reach?: Reach;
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
  movedTo?: string;
  /** Whether the address led to a site's page, and that to the feed. */
  discovered: boolean;
  reach: Reach;
  freshFor?: number;
  /** Milliseconds. */
  took: number;
}

export const poll = defineEffect<PollRequest, PollResult>('poll');

interface PollerParts {
  http: HttpClient;
  parsers: Parsers;
  settings: IngestSettings;
  onStart(request: PollRequest): void;
}

export function createPoller({
  http,
  parsers,
  settings,
  onStart,
}: PollerParts): Performer<PollRequest, PollResult> {
  const { limits, polling } = settings;
  return {
    effect: poll,
    concurrency: polling.concurrency,
    // A host's polls are spaced, but not limited in number: those that hang would hold up the rest.
    laneGap: polling.hostGap,

    async perform(request, signal) {
      onStart(request);
      const began = performance.now();
      const options = { ...request, http, limits, signal };
      let document = await fetchDocument(request.url, options);
      const { movedTo } = document;
      let discovered: string | undefined;
      let feed: ParsedFeed | undefined;

      const whole = document.status !== 304;
      if (whole && request.discover) {
        ({ feed, document, discovered } = await findFeed(document, options, parsers.parseFeed));
      }
      const digest = whole ? createHash('sha256').update(document.body).digest('base64url') : request.digest;
      if (digest !== request.digest)
        feed ??= await parsers.parseFeed(document.body, { ...originOf(document), limits });

      // A document replaces both validators; a 304 only those that it carries.
      const kept: Validators = whole ? {} : request;
      const { headers, reach } = document;
      return {
        feed,
        validators: {
          etag: headers.etag || kept.etag,
          lastModified: headers['last-modified'] || kept.lastModified,
          digest,
        },
        whole,
        movedTo: discovered ?? movedTo,
        discovered: discovered !== undefined,
        reach,
        freshFor: freshFor(headers, Date.now()),
        took: performance.now() - began,
      };
    },
  };
}

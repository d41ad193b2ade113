import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { getDomain } from 'tldts';
import { fileProblemOf, UsageError } from '../../platform/errors/index.ts';
import {
  type HttpClient,
  HttpFailure,
  type HttpResponse,
  type Reach,
  readBody,
  type SizeLimit,
  serverTime,
  withoutLogin,
} from '../../platform/http/index.ts';
import type { Limits } from '../../platform/settings/index.ts';
import { type DocumentOptions, isFile } from '../feeds/index.ts';
import { FetchFailure, refusalOf, toFetchFailure } from './failure.ts';

const ACCEPT =
  'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8';

export interface FetchOptions {
  http: HttpClient;
  limits: Limits;
  /** Left out only when the operator named the address. */
  reach?: Reach;
  /** With either of these, the status may be 304. */
  etag?: string;
  lastModified?: string;
  /** What the operator says of the feed, for its parser. */
  given?: Pick<DocumentOptions, 'encoding' | 'country' | 'lang' | 'timeZone'>;
  signal?: AbortSignal;
}

/** Fetches a feed, a site or a list from the web or a file. Throws a `FetchFailure`. */
export async function fetchDocument(address: string, options: FetchOptions): Promise<HttpResponse> {
  const size = { bytes: options.limits.feedSize, setting: 'limits.feedSize' };
  const read = isFile(address) && !options.reach ? readFile : download;
  try {
    return await read(address, size, options);
  } catch (error) {
    throw error instanceof UsageError ? error : toFetchFailure(error);
  }
}

async function download(url: string, size: SizeLimit, options: FetchOptions): Promise<HttpResponse> {
  const { http, reach, etag, lastModified, signal } = options;
  const headers = { accept: ACCEPT, 'if-none-match': etag, 'if-modified-since': lastModified };
  const response = await http.get(url, { size, headers, reach, signal });
  if (response.status >= 300 && response.status !== 304) throw refusalOf(response);
  return response;
}

/** Answers as a server would, with the file's time and size for an ETag. */
async function readFile(
  url: string,
  limit: SizeLimit,
  { etag, signal }: FetchOptions,
): Promise<HttpResponse> {
  try {
    const { ctimeMs, size } = await stat(new URL(url));
    const answer = { headers: { etag: `${ctimeMs} ${size}` }, url, reach: [] };
    if (answer.headers.etag === etag) return { ...answer, status: 304, body: Buffer.alloc(0) };
    return {
      ...answer,
      status: 200,
      body: await readBody(createReadStream(new URL(url), { signal }), limit),
    };
  } catch (error) {
    if (error instanceof HttpFailure) throw error;
    throw new FetchFailure('missing', fileProblemOf(error));
  }
}

/** What a parser needs to know of where a document came from. A file's place says nothing of its links. */
export function originOf(
  { url, headers }: HttpResponse,
  given?: FetchOptions['given'],
): Omit<DocumentOptions, 'limits'> {
  return {
    ...given,
    now: serverTime(headers) ?? Date.now(),
    url: isFile(url) ? undefined : withoutLogin(url),
    contentType: headers['content-type'],
  };
}

/** The reach to keep with an address that `document` led to. The named host needs none: it may move. */
export function reachFor(
  address: string,
  named: string,
  document: Pick<HttpResponse, 'reach'>,
): string[] | undefined {
  const { host } = new URL(named);
  return host && URL.parse(address)?.host === host ? undefined : [...document.reach];
}

/** Whether a request in plain HTTP ended on another site, which is what a network's sign-in page makes of it. */
export function mayBeDiverted(asked: string, answered: string): boolean {
  const siteOf = (url: string) => getDomain(url, { allowPrivateDomains: true }) ?? URL.parse(url)?.host;
  return asked.startsWith('http:') && siteOf(asked) !== siteOf(answered);
}

import { pipeline, type Readable, type Transform } from 'node:stream';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { formatBytes } from '../settings/index.ts';
import { HttpFailure } from './failure.ts';

/** A response's headers by their lower-case names. */
export type ResponseHeaders = Readonly<Record<string, string | undefined>>;

/** Of a header that is repeated, the first counts; but `Cache-Control` is a list, which its lines share. */
export function firstValues(headers: Record<string, string | string[] | undefined>): ResponseHeaders {
  return Object.fromEntries(
    Object.entries(headers).map(([name, value]) => [
      name,
      name === 'cache-control' ? [value].flat().join() : [value].flat()[0],
    ]),
  );
}

/** How long `Retry-After` asks us to wait, in milliseconds. */
export function retryAfter(headers: ResponseHeaders, now: number): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  return /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : until(value, headers, now);
}

/** How long the server says that its answer will stay as it is, in milliseconds. */
export function freshFor(headers: ResponseHeaders, now: number): number | undefined {
  const directives = headers['cache-control'] ?? headers.pragma ?? '';
  // With a value, `no-cache` speaks only of the headers that it names.
  if (/\bno-(?:cache(?!=)|store)/i.test(directives)) return 0;
  const maxAge = /(?:^|[,\s])max-age="?(\d+)/i.exec(directives)?.[1];
  if (maxAge === undefined) return until(headers.expires ?? '', headers, now);
  return Math.max(0, Number(maxAge) - (Number(headers.age) || 0)) * 1000;
}

/** The time by the server's clock, if it shows it. A cache repeats the `Date`, and says how long it has kept it. */
export function serverTime(headers: ResponseHeaders): number | undefined {
  return httpDate(headers.date ?? '') + (Number(headers.age) || 0) * 1000 || undefined;
}

/** Measured on the server's own clock where it shows it, since ours may differ. */
function until(date: string, headers: ResponseHeaders, now: number): number | undefined {
  const wait = httpDate(date) - (httpDate(headers.date ?? '') || now);
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

function httpDate(text: string): number {
  return /(GMT|UTC|[+-]\d{4})$/.test(text) ? Date.parse(text) : Number.NaN;
}

export const ACCEPT_ENCODING = 'gzip, br';

const DECOMPRESSORS = new Map<string, () => Transform>([
  ['gzip', createUnzip],
  ['x-gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

export interface SizeLimit {
  bytes: number;
  /** What a refusal names, such as `limits.feedSize`. */
  setting: string;
}

/** Collects a stream, decompressed as `encoding` says, and stops reading as soon as it passes the limit. */
export async function readBody(body: Readable, limit: SizeLimit, encoding = ''): Promise<Buffer> {
  const decompressor = DECOMPRESSORS.get(encoding.trim().toLowerCase());
  // A failure of either stream surfaces in the loop below.
  const plain = decompressor ? pipeline(body, decompressor(), () => {}) : body;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of plain) {
    size += chunk.length;
    if (size > limit.bytes) {
      throw new HttpFailure('over-limit', `it is larger than ${formatBytes(limit.bytes)} (${limit.setting})`);
    }
    chunks.push(chunk);
  }
  return Buffer.concat(chunks, size);
}

/** Undefined for a body that is not JSON. */
export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

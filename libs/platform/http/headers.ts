/** A response's headers by their lower-case names. */
export type ResponseHeaders = Readonly<Record<string, string | undefined>>;

/** Of a header that is repeated, the first counts. */
export function firstValues(headers: Record<string, string | string[] | undefined>): ResponseHeaders {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat()[0]]));
}

/** How long `Retry-After` asks us to wait, in milliseconds. */
export function retryAfter(headers: ResponseHeaders, now: number): number | undefined {
  const value = headers['retry-after']?.trim() ?? '';
  return /^\d+(\.\d+)?$/.test(value) ? Number(value) * 1000 : until(value, headers, now);
}

/** How long the server says that its answer will stay as it is, in milliseconds. */
export function freshFor(headers: ResponseHeaders, now: number): number | undefined {
  const maxAge = /(?:^|[,\s])max-age="?(\d+)/i.exec(headers['cache-control'] ?? '')?.[1];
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

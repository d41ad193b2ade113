import { sentence } from './wording.ts';

/** A request that takes longer is given up, so that the page can say so. */
const TIMEOUT = 20_000;
const LARGEST_PAGE = 200;

/** An event on the window: an answer has said that more translations are on their way. */
export const TRANSLATING = 'translating';

export class RequestFailure extends Error {
  /** Undefined when no answer came. */
  readonly status: number | undefined;

  constructor(message: string, status?: number) {
    super(message);
    this.status = status;
  }
}

function noAnswer(): never {
  throw new RequestFailure('The monitor does not answer.');
}

async function request<Answer>(path: string, init: RequestInit, timeout: number): Promise<Answer> {
  const signal = AbortSignal.timeout(timeout);
  const response = await fetch(`/api/v1/${path}`, { ...init, signal }).catch(noAnswer);
  // The session has ended, and the server shows its sign-in at this very address.
  if (response.status === 401 && !init.method) location.reload();
  const body = await response.json().catch(() => (signal.aborted ? noAnswer() : undefined));
  if (body?.translating) window.dispatchEvent(new Event(TRANSLATING));
  if (response.ok && body) return body;
  throw new RequestFailure(
    sentence(body?.error ?? `the monitor answered with status ${response.status}`),
    response.status,
  );
}

export function get<Answer>(path: string, timeout = TIMEOUT): Promise<Answer> {
  return request(path, {}, timeout);
}

export function send<Answer>(
  method: 'POST' | 'PUT' | 'DELETE',
  path: string,
  body?: object,
  timeout = TIMEOUT,
): Promise<Answer> {
  const headers = { 'content-type': 'application/json' };
  return request(path, { method, headers, body: JSON.stringify(body) }, timeout);
}

/** What `/healthz` names, which it does under any status. None if it does not answer. */
export async function getProblems(): Promise<string[]> {
  const health = await fetch('/healthz', { signal: AbortSignal.timeout(TIMEOUT) })
    .then((response) => response.json())
    .catch(() => undefined);
  return health?.problems ?? [];
}

/** The first `count` items of a list, from as many of its pages as that takes. */
export async function getFirst<Listed extends { items: { id: string }[]; next: string | null }>(
  path: string,
  count: number,
): Promise<Listed> {
  const pageAt = (cursor: string, wanted: number) =>
    get<Listed>(`${path}&limit=${Math.min(wanted, LARGEST_PAGE)}&cursor=${cursor}`);
  const list = await pageAt('', count);
  while (list.next && list.items.length < count) {
    const { items, next } = await pageAt(list.next, count - list.items.length);
    // An item may sink from one page to the next between two requests.
    const had = new Set(list.items.map(({ id }) => id));
    list.items.push(...items.filter(({ id }) => !had.has(id)));
    list.next = next;
  }
  return list;
}

export type Parameters = Record<string, string | undefined>;

/** A path with those of the parameters that have a value. */
export function withQuery(path: string, parameters: Parameters): string {
  const given = Object.entries(parameters).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `${path}?${new URLSearchParams(given)}` : path;
}

/** A story's address, within the API and as a page. */
export function storyPath(id: string): string {
  return `stories/${encodeURIComponent(id)}`;
}

export const watchPath = (name: string) => `watches/${encodeURIComponent(name)}`;

export const entityPath = (id: string) => `entities/${encodeURIComponent(id)}`;

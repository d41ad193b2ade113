import { sentence } from './wording.ts';

/** A request that takes longer is given up, so that the page can say so. */
const TIMEOUT = 20_000;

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

async function request<Answer>(path: string, init: RequestInit = {}): Promise<Answer> {
  const response = await fetch(`/api/v1/${path}`, { ...init, signal: AbortSignal.timeout(TIMEOUT) }).catch(
    () => {
      throw new RequestFailure('The monitor does not answer.');
    },
  );
  // The session has ended, and the server shows its sign-in at this very address.
  if (response.status === 401 && !init.method) location.reload();
  const body = await response.json().catch(() => undefined);
  if (body?.translating) window.dispatchEvent(new Event(TRANSLATING));
  if (response.ok && body) return body;
  throw new RequestFailure(
    sentence(body?.error ?? `the monitor answered with status ${response.status}`),
    response.status,
  );
}

export function get<Answer>(path: string): Promise<Answer> {
  return request(path);
}

export function send<Answer>(method: 'POST' | 'DELETE', path: string, body?: object): Promise<Answer> {
  return request(path, {
    method,
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
}

/** What `/healthz` names, which it does under any status. None if it does not answer. */
export async function getProblems(): Promise<string[]> {
  const health = await fetch('/healthz', { signal: AbortSignal.timeout(TIMEOUT) })
    .then((response) => response.json())
    .catch(() => undefined);
  return health?.problems ?? [];
}

/** The first `count` items of a list, from as many of its pages as that takes. */
export async function getFirst<Listed extends { items: unknown[]; next: string | null }>(
  path: string,
  query: URLSearchParams,
  count: number,
): Promise<Listed> {
  const LARGEST_PAGE = 200;
  const pageAt = (cursor: string, wanted: number) =>
    get<Listed>(`${path}?${query}&limit=${Math.min(wanted, LARGEST_PAGE)}&cursor=${cursor}`);
  const list = await pageAt('', count);
  while (list.next && list.items.length < count) {
    const { items, next } = await pageAt(list.next, count - list.items.length);
    list.items.push(...items);
    list.next = next;
  }
  return list;
}

/** A story's address, within the API and as a page. */
export function storyPath(id: string): string {
  return `stories/${encodeURIComponent(id)}`;
}

import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

/** A body, a whole answer, or a function that gives either. One that gives nothing answers by itself, or hangs. */
export type Route =
  string | Answer | ((request: IncomingMessage, response: ServerResponse) => string | Answer | undefined);

export interface Site {
  /** By path. They may be changed at any time; any other path is a 404. */
  routes: Record<string, Route>;
  requests: { path: string; headers: IncomingHttpHeaders }[];
  port: number;
  url(path?: string): string;
  hits(path: string): number;
}

/** A web server on a loopback address, which ends with the test. */
export async function startSite(routes: Site['routes'] = {}, host = '127.0.0.1', port = 0): Promise<Site> {
  const requests: Site['requests'] = [];
  const server = createServer((request, response) => {
    const [path = ''] = request.url!.split('?');
    requests.push({ path, headers: request.headers });
    // Many tests have a clock of their own, which the real date would contradict.
    response.sendDate = false;
    const route = routes[path] ?? { status: 404 };
    const given = typeof route === 'function' ? route(request, response) : route;
    if (given === undefined) return;
    const { status = 200, headers, body }: Answer = typeof given === 'string' ? { body: given } : given;
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(port, host), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const bound = (server.address() as AddressInfo).port;
  return {
    routes,
    requests,
    port: bound,
    url: (path = '/') => `http://${host}:${bound}${path}`,
    hits: (path) => requests.filter((request) => request.path === path).length,
  };
}

export const redirect = (status: number, location: string): Answer => ({ status, headers: { location } });

/** An RSS feed. Each item is a headline, or its elements by name with their content as XML. */
export function rss(
  items: (string | Record<string, string>)[],
  channel = '<title>The Courier</title>',
): string {
  const elements = (item: Record<string, string>) =>
    Object.entries(item).map(([tag, content]) => `<${tag}>${content}</${tag.split(' ')[0]}>`);
  const listed = items
    .map((item) => (typeof item === 'string' ? { title: item, link: `/${encodeURIComponent(item)}` } : item))
    .map((item) => `<item>${elements(item).join('')}</item>`);
  return `<?xml version="1.0"?><rss version="2.0"><channel>${channel}${listed.join('')}</channel></rss>`;
}

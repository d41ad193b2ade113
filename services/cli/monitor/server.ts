import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { codeOf, Failure, messageOf } from '../../../libs/errors/index.ts';
import type { Session } from '../session.ts';
import { checkHealth, type Parts, stillAwaited } from './health.ts';

/** A request must arrive within this time, so that a slow client holds no connection for long. */
const REQUEST_TIME = 30_000;
/** A connection on which nothing moves for this long is closed, as when a client stops reading. */
const STALL_TIME = 60_000;
const MOST_CONNECTIONS = 1000;

type Routes = Hono['fetch'];

export interface Server {
  port: number;
  /** Hands every other route to the API. */
  mount(routes: Routes): void;
  close(): void;
}

/** Listens, with the three routes for operators. */
export async function listen({ settings, telemetry }: Session, parts: Parts): Promise<Server> {
  const { host, port, stuckAfter } = settings;
  let rest: Routes = () =>
    new Response('Only /healthz, /readyz and /metrics are served now.\n', { status: 404 });
  const app = new Hono()
    .get('/healthz', async (c) => {
      const health = await checkHealth(parts, stuckAfter, Date.now());
      return c.json(health, health.status === 'failing' ? 503 : 200);
    })
    .get('/readyz', async (c) => {
      const waitingFor = await stillAwaited(parts);
      return c.json({ ready: waitingFor.length === 0, waitingFor }, waitingFor.length > 0 ? 503 : 200);
    })
    .get('/metrics', async (c) =>
      c.body(await telemetry.metrics.metrics(), 200, { 'content-type': telemetry.metrics.contentType }),
    )
    .all('*', (c) => rest(standard(c.req.raw), c.env))
    .onError((error, c) => c.text(`${messageOf(error)}\n`, 503));

  const options = {
    requestTimeout: REQUEST_TIME,
    headersTimeout: REQUEST_TIME,
    connectionsCheckingInterval: 5000,
  };
  const server = createServer(options, getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  server.timeout = STALL_TIME;
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new Failure(`cannot listen on port ${port} of ${host}: ${explain(error)}`);
  });
  return {
    port: (server.address() as AddressInfo).port,
    mount(routes) {
      rest = routes;
    },
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** The adapter's request is a stand-in that cannot be copied, as a limit on a body of unknown length must. */
function standard({ url, method, headers, body, signal }: Request): Request {
  return new Request(url, { method, headers, body, signal, duplex: 'half' });
}

function explain(error: unknown): string {
  const known: Record<string, string> = {
    EADDRINUSE: 'it is already in use. Stop what uses it, or name another with --port',
    EACCES: 'this user may not. Name a port above 1023 with --port',
    EADDRNOTAVAIL: 'this machine has no such address; see the setting host',
  };
  return known[codeOf(error) ?? ''] ?? messageOf(error);
}

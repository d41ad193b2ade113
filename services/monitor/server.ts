import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import { type Context, Hono } from 'hono';
import { codeOf, Failure, messageOf } from '../../libs/platform/errors/index.ts';
import { Keyring, visitorOf } from '../api/access/index.ts';
import type { Api } from '../api/index.ts';
import { notice } from '../api/notices/index.ts';
import { publicUrlOf } from './config/index.ts';
import { checkHealth, type Parts, stillAwaited } from './health.ts';
import type { Resources } from './resources.ts';

/** A request must arrive within this time, so that a slow client holds no connection for long. */
const REQUEST_TIME = 30_000;
/** A connection on which nothing moves for this long is closed, as when a client stops reading. */
const STALL_TIME = 60_000;
const MOST_CONNECTIONS = 1000;

const NOT_SERVED = 'Only /healthz, /readyz and /metrics are served here.\n';
const STARTING = 'the monitor is starting';
const WITHHELD = 'the cause is in the log, and is told to those who may read the API';
const NO_NEWS = '# Series with headlines are left out, as the request may not read the API.\n';

type Node = { Bindings: HttpBindings };

export interface Server {
  port: number;
  /** Hands every other route to the API. */
  mount(api: Api): void;
  close(): void;
}

/** Listens, with the three routes for operators. Anyone gets their numbers; causes and headlines are for readers. */
export async function listen(
  resources: Resources,
  parts: Parts,
  { servesApi }: { servesApi: boolean },
): Promise<Server> {
  const { settings, telemetry } = resources;
  const { host, port, stuckAfter } = settings;
  const ofSettings = new Keyring(settings);
  let api: Api | undefined;

  function mayRead({ req, env: { incoming } }: Context<Node>): boolean {
    const address = { ...settings, publicUrl: publicUrl() };
    return visitorOf(req.raw, incoming.httpVersion, address, api?.keyring ?? ofSettings).role !== undefined;
  }

  const app = new Hono<Node>()
    .on('GET', ['/healthz', '/readyz', '/metrics'], (c, next) => {
      c.header('cache-control', 'no-store');
      return next();
    })
    .get('/healthz', async (c) => {
      const health = await checkHealth(parts, stuckAfter, Date.now());
      const all = [...health.problems, ...(api?.problems() ?? [])];
      const status = health.status === 'ok' && all.length > 0 ? 'degraded' : health.status;
      // A cause may name a destination, a feed, a broker or a path.
      const problems = all.length === 0 || mayRead(c) ? all : [WITHHELD];
      return c.json({ ...health, status, problems }, status === 'failing' ? 503 : 200);
    })
    .get('/readyz', async (c) => {
      const waitingFor = await stillAwaited(parts);
      return c.json({ ready: waitingFor.length === 0, waitingFor }, waitingFor.length > 0 ? 503 : 200);
    })
    .get('/metrics', async (c) => {
      const news = api && (mayRead(c) ? await api.newsMetrics.metrics() : NO_NEWS);
      const text = (await telemetry.metrics.metrics()) + (news ?? '');
      return c.body(text, 200, { 'content-type': telemetry.metrics.contentType });
    })
    .all('*', (c) => {
      if (api) return api.fetch(standard(c.req.raw), c.env);
      return servesApi ? notice(c.req.raw, 503, STARTING) : c.text(NOT_SERVED, 404);
    })
    .onError((error, c) => {
      telemetry.log.warn(`${c.req.path} failed: ${messageOf(error)}`);
      return c.text(`${mayRead(c) ? messageOf(error) : WITHHELD}\n`, 503);
    });

  const options = {
    requestTimeout: REQUEST_TIME,
    headersTimeout: REQUEST_TIME,
    connectionsCheckingInterval: 5000,
  };
  const server = createServer(options, getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  const boundPort = () => (server.address() as AddressInfo | null)?.port ?? port;
  const publicUrl = () => publicUrlOf({ ...settings, port: boundPort() });
  server.timeout = STALL_TIME;
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(port, host), 'listening').catch((error) => {
    throw new Failure(`cannot listen on port ${port} of ${host}: ${explain(error)}`);
  });
  return {
    port: boundPort(),
    mount(started) {
      api = started;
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

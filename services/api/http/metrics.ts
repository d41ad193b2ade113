import type { MiddlewareHandler } from 'hono';
import { Counter, Gauge, Histogram, type Registry } from 'prom-client';

export function requestMetrics(registry: Registry): { measure: MiddlewareHandler; eventClients: Gauge } {
  const registers = [registry];
  const requests = new Counter({
    name: 'crosswire_api_requests_total',
    help: 'Requests to the API and the page, by the class of their status.',
    labelNames: ['status'],
    registers,
  });
  for (const status of ['2xx', '3xx', '4xx', '5xx']) requests.inc({ status }, 0);
  const seconds = new Histogram({
    name: 'crosswire_api_request_seconds',
    help: 'The time until an answer begins.',
    buckets: [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5],
    registers,
  });
  return {
    async measure(c, next) {
      const stop = seconds.startTimer();
      await next();
      stop();
      requests.inc({ status: `${Math.floor(c.res.status / 100)}xx` });
    },
    eventClients: new Gauge({
      name: 'crosswire_api_event_clients',
      help: 'Clients that follow the server-sent events.',
      registers,
    }),
  };
}

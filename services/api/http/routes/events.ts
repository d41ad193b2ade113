import { stream } from 'hono/streaming';
import type { Gauge } from 'prom-client';
import { z } from 'zod';
import { messageOf } from '../../../../libs/platform/errors/index.ts';
import { CachedRead } from '../cached-read.ts';
import { type Backend, type Route, refuse, route, visitorAt } from '../route.ts';
import { EVENT_ID, eventsAfter, startingPositions } from '../subscription.ts';

/** Well under the server's limit on connections, so that other requests always find room. */
const MOST_CLIENTS = 200;

export function eventRoute(backend: Backend, gauge: Gauge): Route {
  const reading = new CachedRead(backend.stalls);
  let stalls: string[] = [];
  let clients = 0;

  /** It tells what the last reading found, so that events never wait for one. */
  function pulse() {
    void reading.get().then(
      (found) => {
        stalls = found;
      },
      (error) => {
        stalls = [messageOf(error)];
      },
    );
    const { model } = backend;
    const isBehind = model.hasCaughtUp && !model.caughtUp;
    return { stalls: isBehind ? [...stalls, 'the latest revisions cannot be read'] : stalls };
  }

  return route({
    method: 'get',
    path: '/api/v1/events',
    name: 'streamEvents',
    summary: 'Each new StoryEvent and AlertEvent as a server-sent event; `Last-Event-ID` resumes',
    query: z.strictObject({
      after: z
        .string()
        .optional()
        .describe('Stands in for `Last-Event-ID`. `/` is the start of both topics.'),
      brief: z.stringbool().default(false).describe("With `true`, the events' `data` is left out."),
      heartbeat: z
        .stringbool()
        .default(false)
        .describe(
          'With `true`, a `heartbeat` event comes every 5 s. Its `stalls` say what holds up the news.',
        ),
    }),
    gives: ['text/event-stream'],
    otherwise: { 503: `There are ${MOST_CLIENTS} clients already.` },
    handle: async ({ query: { after, brief, heartbeat }, c }) => {
      const lastEventId = c.req.header('last-event-id') || after;
      if (lastEventId && !EVENT_ID.test(lastEventId))
        refuse(400, 'that is not the id of an event of this stream');
      const positions = await startingPositions(backend, lastEventId);
      if (clients >= MOST_CLIENTS)
        refuse(503, `no more than ${MOST_CLIENTS} clients may follow events at once`);
      c.header('content-type', 'text/event-stream');
      c.header('x-accel-buffering', 'no');
      if (c.req.raw.method === 'HEAD' || c.req.raw.signal.aborted) return c.body(null);

      const gone = new AbortController();
      gauge.set(++clients);
      gone.signal.addEventListener('abort', () => gauge.set(--clients));
      return stream(
        c,
        async (client) => {
          client.onAbort(() => gone.abort());
          const options = { brief, pulse: heartbeat ? pulse : undefined, signal: gone.signal };
          for await (const text of eventsAfter(backend, positions, options)) {
            // A sign-out, or a new token, ends what the old one began.
            if (visitorAt(backend, c).role) await client.write(text);
            else gone.abort();
          }
        },
        // The client comes back with the id of its last event, and misses nothing.
        async () => gone.abort(),
      );
    },
  });
}

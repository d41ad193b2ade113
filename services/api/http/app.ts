import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import type { Telemetry } from '../../../libs/platform/telemetry/index.ts';
import { requestMetrics } from '../metrics.ts';
import { openApiDocument } from './openapi.ts';
import { page } from './page.ts';
import { type Backend, refuse, visitorAt } from './route.ts';
import { briefingRoute } from './routes/briefing.ts';
import { correctionRoutes } from './routes/corrections.ts';
import { deadLetterRoutes } from './routes/dead-letters.ts';
import { documentRoutes } from './routes/documents.ts';
import { eventRoute } from './routes/events.ts';
import { feedRoutes } from './routes/feeds.ts';
import { muteRoutes } from './routes/mutes.ts';
import { storyRoutes } from './routes/stories.ts';
import { subjectRoutes } from './routes/subjects.ts';
import { watchRoutes } from './routes/watches.ts';
import { signIn } from './sign-in.ts';
import { SIGN_IN_SCRIPT, SIGN_IN_STYLE } from './sign-in-form.ts';

const LARGEST_BODY = 64 * 1024;

const [SELF, NONE] = [["'self'"], ["'none'"]];

const HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: [...SELF, SIGN_IN_SCRIPT],
    styleSrc: [...SELF, SIGN_IN_STYLE],
    imgSrc: SELF,
    connectSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
    // With no policy allowed, the browser refuses to read any string as markup or script.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
  // Outlets learn nothing of the monitor, and its own forms still carry their Origin.
  referrerPolicy: 'same-origin',
  xFrameOptions: 'DENY',
  // That is for whatever ends TLS to decide.
  strictTransportSecurity: false,
});

/** Every route but the three for operators, behind the checks that each request passes in this order. */
export function createApp(backend: Backend, { log, metrics }: Telemetry): Hono {
  const { measure, eventClients } = requestMetrics(metrics);
  const routes = [
    ...storyRoutes(backend),
    ...subjectRoutes(backend),
    ...watchRoutes(backend),
    ...muteRoutes(backend),
    ...correctionRoutes(backend),
    ...feedRoutes(backend),
    ...deadLetterRoutes(backend),
    ...documentRoutes(backend),
    briefingRoute(backend),
    eventRoute(backend, eventClients),
  ];

  const app = new Hono().use(measure, HEADERS, (c, next) => {
    c.header('cache-control', 'no-store');
    return next();
  });
  app.use(bodyLimit({ maxSize: LARGEST_BODY, onError: () => refuse(413, 'a body may have at most 64 KiB') }));
  app.route('/', signIn(backend));
  for (const { method, path, answer } of routes) app.on(method, path.replace(/\{(\w+)\}/g, ':$1'), answer);
  return app
    .get('/openapi.json', (c) =>
      c.json(openApiDocument(routes, backend.settings.publicUrl, visitorAt(backend, c))),
    )
    .route('/', page())
    .notFound((c) => c.json({ error: `there is no ${c.req.method} ${c.req.path}; see /openapi.json` }, 404))
    .onError((error, c) => {
      if (error instanceof HTTPException) return error.res ?? c.json({ error: error.message }, error.status);
      if (error instanceof Failure)
        return c.json({ error: error.message }, error instanceof UsageError ? 400 : 503);
      log.error({ err: error }, `${c.req.method} ${c.req.path} failed: ${error.message}`);
      return c.json({ error: 'a fault in crosswire; its log has the cause' }, 500);
    });
}

import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import type { Telemetry } from '../../../libs/platform/telemetry/index.ts';
import { requestMetrics } from '../metrics.ts';
import { NOTICE_SCRIPT, NOTICE_STYLE, notice, wantsPage } from '../notices/index.ts';
import { openApiDocument } from './openapi.ts';
import { page } from './page.ts';
import { type Backend, refuse, visitorAt } from './route.ts';
import { briefingRoute } from './routes/briefing.ts';
import { comparisonRoute } from './routes/comparison.ts';
import { correctionRoutes } from './routes/corrections.ts';
import { deadLetterRoutes } from './routes/dead-letters.ts';
import { documentRoutes } from './routes/documents.ts';
import { eventRoute } from './routes/events.ts';
import { feedRoutes } from './routes/feeds.ts';
import { muteRoutes } from './routes/mutes.ts';
import { nameRoutes } from './routes/names.ts';
import { sentBriefingRoutes } from './routes/sent-briefings.ts';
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
    scriptSrc: [...SELF, SIGN_IN_SCRIPT, NOTICE_SCRIPT],
    styleSrc: [...SELF, SIGN_IN_STYLE, NOTICE_STYLE],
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

/** A person who has cut an address short is led to the nearest page. */
function notFound(c: Context): Response {
  const { pathname, search } = new URL(c.req.url);
  // With no empty step, it cannot begin with the two slashes that lead to another site.
  const tidy = `/${pathname.split('/').filter(Boolean).join('/')}`;
  const isPage = c.req.method === 'GET' && !tidy.startsWith('/api/');
  if (isPage && tidy === '/stories') return c.redirect(`/${search}`);
  if (isPage && tidy !== pathname) return c.redirect(tidy + search);
  const cause = wantsPage(c.req.raw)
    ? 'there is no page at this address'
    : `there is no ${c.req.method} ${c.req.path}; see /openapi.json`;
  return notice(c.req.raw, 404, cause);
}

/** Every route but the three for operators, behind the checks that each request passes in this order. */
export function createApp(backend: Backend, { log, metrics }: Telemetry): Hono {
  const { measure, eventClients } = requestMetrics(metrics);
  const routes = [
    ...storyRoutes(backend),
    ...subjectRoutes(backend),
    ...watchRoutes(backend),
    ...muteRoutes(backend),
    ...nameRoutes(backend),
    comparisonRoute(backend),
    ...correctionRoutes(backend),
    ...feedRoutes(backend),
    ...deadLetterRoutes(backend),
    ...documentRoutes(backend),
    briefingRoute(backend),
    ...sentBriefingRoutes(backend),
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
    .notFound(notFound)
    .onError((error, c) => {
      const refusal = (status: number, cause: string) => {
        const answer = notice(c.req.raw, status, cause);
        return c.newResponse(answer.body, answer);
      };
      if (error instanceof HTTPException) {
        const isShown = error.status >= 400 && wantsPage(c.req.raw);
        return error.res && !isShown ? error.res : refusal(error.status, error.message);
      }
      if (error instanceof Failure) return refusal(error instanceof UsageError ? 400 : 503, error.message);
      log.error({ err: error }, `${c.req.method} ${c.req.path} failed: ${error.message}`);
      return refusal(500, 'a fault in crosswire; its log has the cause');
    });
}

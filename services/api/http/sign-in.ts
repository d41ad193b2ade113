import { setTimeout as sleep } from 'node:timers/promises';
import { type Context, Hono } from 'hono';
import { deleteCookie, setCookie } from 'hono/cookie';
import { SESSION_LIFE, startSession, tokenIn } from '../access/index.ts';
import { wantsPage } from '../notices/index.ts';
import { PAGES } from './page.ts';
import { type Backend, refuse, visitorAt } from './route.ts';
import { signInForm } from './sign-in-form.ts';

/** A path of this site, and not `//host` or `/\host`, which lead to another. */
const OWN_PATH = /^\/(?![/\\])[!-~]*$/;
/** A sign-out waits no longer to be stored. It holds on this copy already, and storing it goes on. */
const TIMEOUT = 5000;

const HOW = 'as Authorization: Bearer TOKEN';

/** Lets a request through only if its sender may do what it asks, and begins and ends sessions. */
export function signIn(backend: Backend): Hono {
  const { keyring, runtime, settings, retries } = backend;
  const publicUrl = new URL(settings.publicUrl);
  // A browser keeps one set of cookies for all the ports of a host, where two monitors may run.
  const cookie = `crosswire${publicUrl.port && `-${publicUrl.port}`}`;

  /** Those that the request carries. A copy of such a cookie is worth nothing afterwards. */
  async function endSessions(c: Context): Promise<void> {
    const storing = visitorAt(backend, c).sessions.map(({ id }) =>
      retries.keepTrying('store a sign-out', () => keyring.endSession(runtime, id)),
    );
    await Promise.race([Promise.all(storing), sleep(TIMEOUT, undefined, { ref: false })]);
  }

  async function admit(c: Context, given: string, wanted: string): Promise<Response> {
    const to = OWN_PATH.exec(wanted)?.[0] ?? '/';
    const role = keyring.roleOf(tokenIn(given));
    const token = role && keyring.tokenFor(role);
    if (!token) return signInForm(c, to, 'That token is of another monitor, or has been replaced.');
    if (visitorAt(backend, c).sessions.some((session) => session.role === role)) return c.redirect(to, 303);
    // A session that lost its cookie to the new one could never be signed out.
    await endSessions(c);
    const isPublic = new URL(c.req.url).host === publicUrl.host;
    setCookie(c, cookie, startSession(token), {
      httpOnly: true,
      // Lax, so that an alert's link opens the story and not the sign-in.
      sameSite: 'Lax',
      secure: (c.req.header('origin') ?? (isPublic ? publicUrl.origin : '')).startsWith('https:'),
      maxAge: SESSION_LIFE / 1000,
    });
    return c.redirect(to, 303);
  }

  return new Hono()
    .use(async (c, next) => {
      const { refusal } = visitorAt(backend, c);
      return refusal ? refuse(403, refusal) : next();
    })
    .get('/sign-in', (c) => signInForm(c, '/'))
    .post('/sign-in', async (c) => {
      const fields = new URLSearchParams(await c.req.text());
      return admit(c, fields.get('token') ?? '', fields.get('to') ?? '');
    })
    .post('/sign-out', async (c) => {
      await endSessions(c);
      deleteCookie(c, cookie);
      return c.redirect('/', 303);
    })
    .on('GET', PAGES, async (c, next) => {
      const url = new URL(c.req.url);
      const given = url.searchParams.get('token');
      url.searchParams.delete('token');
      return given === null ? next() : admit(c, given, url.pathname + url.search);
    })
    .use(async (c, next) => {
      const { role, isLocal } = visitorAt(backend, c);
      const reads = ['GET', 'HEAD'].includes(c.req.method);
      if (role === 'change' || (role && reads)) return next();
      const { pathname, search } = new URL(c.req.url);
      if (wantsPage(c.req.raw)) return signInForm(c, pathname + search);
      const change = `a change needs the token that \`crosswire token\` prints, ${HOW}`;
      if (role && !isLocal) refuse(403, `this token only reads: ${change}`);
      c.header('www-authenticate', `${pathname === '/feed.atom' ? 'Basic' : 'Bearer'} realm="crosswire"`);
      return refuse(401, reads ? `send a token, ${HOW}; \`crosswire token --read\` prints one` : change);
    });
}

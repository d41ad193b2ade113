import { hash } from 'node:crypto';
import { type Context, Hono } from 'hono';
import { html, raw } from 'hono/html';
import type { Secret } from '../../../libs/settings/index.ts';
import { refuse } from './route.ts';
import { bearsToken, endSession, hasSession, isSame, startSession } from './token.ts';

/** Inline, since the page's own style sheet is behind the token too. */
const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { display: grid; place-items: center; min-height: 90vh; background: light-dark(#faf8f4, #15171a) }
form { display: grid; gap: .75rem; width: min(20rem, 86vw) }
h1 { margin: 0; font: 700 2rem Charter, Georgia, serif }
p { margin: 0; color: light-dark(#a8321c, #f0917c) }
input, button { padding: .55rem .7rem; font: inherit }`;

export const SIGN_IN_STYLE = `'sha256-${hash('sha256', STYLE, 'base64')}'`;

/** A path of this site, and not `//host` or `/\host`, which lead to another. */
const OWN_PATH = /^\/(?![/\\])[!-~]*$/;

function form(c: Context, to: string, problem?: string) {
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · crosswire</title>
<style>${raw(STYLE)}</style>
<form method="post" action="/sign-in">
  <h1>crosswire</h1>
  <label for="token">The token of this monitor</label>
  <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
  <input name="to" type="hidden" value="${to}">
  ${problem && html`<p role="alert">${problem}</p>`}
  <button>Sign in</button>
</form>`;
  return c.html(page, 401, { 'www-authenticate': 'Bearer realm="crosswire"' });
}

/** Lets a request through only with the token, or with the session that the sign-in gives for it. */
export function signIn(token: Secret): Hono {
  return new Hono()
    .post('/sign-in', async (c) => {
      const fields = new URLSearchParams(await c.req.text());
      const to = OWN_PATH.exec(fields.get('to') ?? '')?.[0] ?? '/';
      if (!isSame(fields.get('token')?.trim() ?? '', token.reveal()))
        return form(c, to, 'That is not the token.');
      startSession(c, token);
      return c.redirect(to, 303);
    })
    .post('/sign-out', (c) => {
      endSession(c);
      return c.redirect('/', 303);
    })
    .use(async (c, next) => {
      if (bearsToken(c, token) || hasSession(c, token)) return next();
      const { pathname, search } = new URL(c.req.url);
      if (c.req.header('accept')?.startsWith('text/html')) return form(c, pathname + search);
      c.header('www-authenticate', `${pathname === '/feed.atom' ? 'Basic' : 'Bearer'} realm="crosswire"`);
      return refuse(401, 'send the token, as Authorization: Bearer TOKEN');
    });
}

import type { Context } from 'hono';
import { html, raw } from 'hono/html';
import { digest } from '../notices/index.ts';

/** Inline, like the script, since the page's own files are behind the token too. */
const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { display: grid; place-items: center; min-height: 90vh; background: light-dark(#faf8f4, #15171a) }
form { display: grid; gap: .75rem; width: min(22rem, 86vw) }
h1 { margin: 0; font: 700 2rem Charter, Georgia, serif }
p { margin: 0; color: light-dark(#6c675e, #98958e); font-size: .875rem }
code { white-space: nowrap }
[role=alert] { color: light-dark(#a8321c, #f0917c) }
input, button { padding: .55rem .7rem; font: inherit }`;

/** Signs in with the token of a link, which only the browser sees. */
const SCRIPT = `
function signIn() {
  if (!location.hash.startsWith('#token=')) return;
  document.forms[0].token.value = location.href;
  history.replaceState(null, '', location.pathname);
  document.forms[0].submit();
}
addEventListener('hashchange', signIn);
signIn();`;

/** As the content security policy names them. */
export const [SIGN_IN_STYLE, SIGN_IN_SCRIPT] = [digest(STYLE), digest(SCRIPT)];

/** `to` is the path to go on to. */
export function signInForm(c: Context, to: string, problem?: string) {
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sign in · crosswire</title>
<style>${raw(STYLE)}</style>
<form method="post" action="/sign-in">
  <h1>crosswire</h1>
  <label for="token">This monitor's token, or its link</label>
  <input id="token" name="token" type="password" autocomplete="current-password" required autofocus>
  <input name="to" type="hidden" value="${to}">
  ${problem && html`<p role="alert">${problem}</p>`}
  <button>Sign in</button>
  <p>Whoever runs the monitor gets one from <code>crosswire link</code>, with the monitor's own settings.</p>
</form>
<script>${raw(SCRIPT)}</script>`;
  return c.html(page, 401, { 'www-authenticate': 'Bearer realm="crosswire"' });
}

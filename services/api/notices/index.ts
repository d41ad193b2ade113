import { hash } from 'node:crypto';
import { html, raw } from 'hono/html';

const AGAIN_AFTER_SECONDS = 2;

const STYLE = `
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { display: grid; place-items: center; min-height: 90vh; background: light-dark(#faf8f4, #15171a) }
main { width: min(28rem, 86vw); overflow-wrap: anywhere }
h1 { margin: 0; font: 700 2rem Charter, Georgia, serif }
a { display: inline-block; padding: .6rem 0 }`;

/** A refresh in the markup would not load an address with a fragment again, and a link's token is in one. */
const SCRIPT = `setTimeout(() => location.reload(), ${AGAIN_AFTER_SECONDS * 1000});`;

/** As a content security policy names an inline text. */
export const digest = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;

export const [NOTICE_STYLE, NOTICE_SCRIPT] = [digest(STYLE), digest(SCRIPT)];

const POLICY = `default-src 'none'; style-src ${NOTICE_STYLE}; script-src ${NOTICE_SCRIPT}; frame-ancestors 'none'`;

/** Whether a person has opened the address in a browser. */
export function wantsPage({ method, headers }: Request): boolean {
  return ['GET', 'HEAD'].includes(method) && (headers.get('accept')?.startsWith('text/html') ?? false);
}

/** A refusal as a page for a browser, and else as JSON. After a 503 the page asks again by itself. */
export function notice(request: Request, status: number, error: string): Response {
  const waits = status === 503;
  const headers = {
    'cache-control': 'no-store',
    ...(waits && { 'retry-after': String(AGAIN_AFTER_SECONDS) }),
  };
  if (!wantsPage(request)) return Response.json({ error }, { status, headers });
  const next = waits
    ? html`<p>This page opens by itself when it can.</p><script>${raw(SCRIPT)}</script>`
    : html`<a href="/">Go to the stories</a>`;
  const page = html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>crosswire</title>
<style>${raw(STYLE)}</style>
<main>
  <h1>crosswire</h1>
  <p role="status">${error.charAt(0).toUpperCase() + error.slice(1)}.</p>
  ${next}
</main>`;
  return new Response(String(page), {
    status,
    headers: { ...headers, 'content-type': 'text/html; charset=utf-8', 'content-security-policy': POLICY },
  });
}

import { readFile } from 'node:fs/promises';
import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';

/** Both are reckoned from the built program: tsc writes the scripts beside it, and copies nothing else. */
const SCRIPTS = new URL('../page/', import.meta.url);
const STATIC = new URL('../../../../services/api/page/static/', import.meta.url);
/** The libraries that the page shares with the program, at the addresses to which its imports lead. */
const LIBRARY = /^\/(libs\/(?:news\/view|language\/tags|platform\/display)\/[a-z-]+)\.js$/;

export const PAGES = ['/', '/stories/:id', '/alerts', '/feeds', '/dead-letters'];

const TYPES: Record<string, string> = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  svg: 'image/svg+xml',
};
/** No dot but the last, so that no name leads out of its folder. */
const ASSET = /^\/assets\/((?:[a-z-]+\/)*[a-z-]+)\.(js|css|svg)$/;

async function send(c: Context, name: string, kind: string): Promise<Response> {
  const text = await readFile(new URL(`${name}.${kind}`, kind === 'js' ? SCRIPTS : STATIC), 'utf8').catch(
    () => {},
  );
  if (text === undefined) return c.notFound();
  return c.body(text, 200, {
    'content-type': `${TYPES[kind]}; charset=utf-8`,
    'cache-control': 'private, no-cache',
  });
}

/** The page at each of its addresses, and its files. */
export function page(): Hono {
  return new Hono()
    .on('GET', PAGES, (c) => send(c, 'index', 'html'))
    .get('/libs/*', etag(), (c) => {
      const [, name] = LIBRARY.exec(c.req.path) ?? [];
      return name ? send(c, `../../../${name}`, 'js') : c.notFound();
    })
    .get('/assets/*', etag(), (c) => {
      const [, name, kind] = ASSET.exec(c.req.path) ?? [];
      return name && kind ? send(c, name, kind) : c.notFound();
    });
}

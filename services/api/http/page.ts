import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { type Context, Hono } from 'hono';
import { etag } from 'hono/etag';

const require = createRequire(import.meta.url);

export const PAGES = [
  '/',
  '/stories/:id',
  '/briefing',
  '/watches',
  '/watches/:name',
  '/subjects',
  '/topics/:id',
  '/places/:id',
  '/names/:id',
  '/alerts',
  '/feeds',
  '/dead-letters',
];

const TYPES: Record<string, string> = {
  html: 'text/html',
  js: 'text/javascript',
  css: 'text/css',
  svg: 'image/svg+xml',
};
/** No dot but the last, so that no name leads out of its folder. */
const ASSET = /^\/assets\/([a-z-]+)\.(js|css|svg)$/;

/** package.json says where the script is built, and where the other files lie. */
const read = async (file: string) => readFile(require.resolve(`#page/${file}`), 'utf8');

async function send(c: Context, name: string, kind: string): Promise<Response> {
  const text = await read(`${name}.${kind}`).catch(() => {});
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
    .get('/assets/*', etag(), (c) => {
      const [, name, kind] = ASSET.exec(c.req.path) ?? [];
      return name && kind ? send(c, name, kind) : c.notFound();
    });
}

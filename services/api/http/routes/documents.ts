import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { z } from 'zod';
import {
  type Audience,
  atomFeed,
  CSV_HEADER,
  csvPreface,
  csvRows,
  type Listed,
  markdownOf,
  markdownPreface,
  prefaceOf,
} from '../../documents/index.ts';
import { filterSchema, limit, readerSchema } from '../../queries.ts';
import { type Backend, type Route, readerOf, route } from '../route.ts';
import { OF_A_STORY, storyIn } from './stories.ts';

const FORMATS = {
  md: { type: 'text/markdown', start: '', write: markdownOf, preface: markdownPreface },
  csv: { type: 'text/csv', start: CSV_HEADER, write: csvRows, preface: csvPreface },
};
const ATOM = 'application/atom+xml';

/** How long a file waits for translations in all. A feed reader gives up sooner than a person. */
const TRANSLATION_TIME = { export: 30_000, atom: 5000 };

const exportSchema = readerSchema.extend({
  format: z.enum(['md', 'csv']).default('md').describe('Markdown or CSV.'),
});

export function documentRoutes(backend: Backend): Route[] {
  const { model, settings, translating } = backend;
  const audienceOf = (reader?: string): Audience => ({
    reader: readerOf(backend, reader),
    publicUrl: settings.publicUrl,
  });

  /** A story at a time, as fast as the client reads, so that a long list holds neither memory nor the thread. */
  function download(
    c: Context,
    name: string,
    ids: string[],
    { format, reader }: z.infer<typeof exportSchema>,
    listed?: Listed,
  ) {
    const { type, start, write, preface } = FORMATS[format];
    const audience = audienceOf(reader);
    const total = listed?.total ?? ids.length;
    const isCut = total > ids.length;
    const about = Buffer.from(preface(prefaceOf(Date.now(), listed)));
    // A program may count on a table's first row, and on a story's heading, coming first.
    const isAboutFirst = format === 'md' && listed !== undefined;
    const file = `crosswire-${name.replace(/[^\w-]/g, '_')}${isCut ? `-first-${ids.length}-of-${total}` : ''}`;
    async function* chunks() {
      yield Buffer.from(start);
      if (isAboutFirst) yield about;
      const until = performance.now() + TRANSLATION_TIME.export;
      for (const id of ids) {
        const story = model.stories.full(id);
        const reading = { reader: audience.reader, wait: until - performance.now(), isFinal: true };
        const { items } = await translating.fill(story ? [story] : [], () => id, reading);
        for (const item of items) yield Buffer.from(write(item, audience));
        await setImmediate();
      }
      if (!isAboutFirst) yield about;
    }
    return c.body(ReadableStream.from(chunks()), 200, {
      'content-type': `${type}; charset=utf-8`,
      'content-disposition': `attachment; filename="${file}.${format}"`,
    });
  }

  const gives = Object.values(FORMATS).map(({ type }) => type);
  return [
    route({
      method: 'get',
      path: '/api/v1/stories/{id}/export',
      name: 'exportStory',
      summary: 'A story with its cited quotes, as a file',
      query: exportSchema,
      gives,
      otherwise: OF_A_STORY,
      handle: ({ query, c }) => {
        const id = storyIn(c, backend);
        return download(c, id, [id], query);
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/export',
      name: 'exportStories',
      summary: 'The first stories of a list with their cited quotes, as a file',
      query: filterSchema.extend({ ...exportSchema.shape, limit: limit(200, 1000) }),
      gives,
      handle: async ({ query, c }) => {
        const { items, total } = await model.listing.list(query);
        const ids = items.map(({ id }) => id);
        return download(c, 'stories', ids, query, {
          query: new URL(c.req.url).searchParams,
          count: ids.length,
          total,
        });
      },
    }),
    route({
      method: 'get',
      path: '/feed.atom',
      name: 'getAtom',
      summary: 'The first stories of a list, as an Atom feed',
      query: filterSchema.extend({ ...readerSchema.shape, limit: limit(50, 200) }),
      gives: [ATOM],
      handle: async ({ query, c }) => {
        const audience = audienceOf(query.reader);
        const reading = { reader: audience.reader, wait: TRANSLATION_TIME.atom, isFinal: true };
        const { items } = await translating.fill(
          (await model.listing.list(query)).items,
          ({ id }) => id,
          reading,
        );
        const name = query.watch ? backend.desk.watch(query.watch)?.name : query.q;
        const feed = atomFeed(items, new URL(c.req.url).search, audience, name);
        return c.body(feed, 200, { 'content-type': `${ATOM}; charset=utf-8` });
      },
    }),
  ];
}

import { setImmediate } from 'node:timers/promises';
import type { Context } from 'hono';
import { z } from 'zod';
import { numeral } from '../../../../libs/platform/display/index.ts';
import { type Audience, atomFeed, CSV_HEADER, csvRows, markdownOf } from '../../documents/index.ts';
import { filterSchema, limit, readerSchema } from '../../queries.ts';
import { type Backend, type Route, readerOf, route } from '../route.ts';
import { OF_A_STORY, storyIn } from './stories.ts';

const FORMATS = {
  md: { type: 'text/markdown', start: '', write: markdownOf },
  csv: { type: 'text/csv', start: CSV_HEADER, write: csvRows },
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
    total = ids.length,
  ) {
    const { type, start, write } = FORMATS[format];
    const audience = audienceOf(reader);
    // A list that is cut says so in the file's name, since CSV has no place for a remark.
    const isCut = total > ids.length;
    const file = `crosswire-${name.replace(/[^\w-]/g, '_')}${isCut ? `-first-${ids.length}-of-${total}` : ''}`;
    async function* chunks() {
      yield Buffer.from(start);
      if (isCut && format === 'md')
        yield Buffer.from(`The first ${numeral(ids.length)} of ${numeral(total)} stories.\n\n`);
      const until = performance.now() + TRANSLATION_TIME.export;
      for (const id of ids) {
        const story = model.stories.full(id);
        const reading = { reader: audience.reader, wait: until - performance.now(), isFinal: true };
        const { items } = await translating.fill(story ? [story] : [], () => id, reading);
        for (const item of items) yield Buffer.from(write(item, audience));
        await setImmediate();
      }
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
        return download(c, 'stories', ids, query, total);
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
        const feed = atomFeed(items, new URL(c.req.url).search, audience);
        return c.body(feed, 200, { 'content-type': `${ATOM}; charset=utf-8` });
      },
    }),
  ];
}

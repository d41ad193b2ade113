import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../../libs/platform/errors/index.ts';
import { readArticles } from '../../libs/sources/archives/index.ts';
import { parseFeed, readFeedList, readPage } from '../../libs/sources/feeds/index.ts';
import { cpuMs, type Rows } from './measure.ts';
import type { Rig } from './rig.ts';

const BYTES = 1_000_000;

const TEXT = 'The old bridge over the river was closed on Monday, after engineers found a crack. '.repeat(4);
const DATE = 'Tue, 29 Oct 2024 14:05:00 GMT';
const ITEM = `<item><title>Shut</title><link>https://a.example/1</link><pubDate>${DATE}</pubDate><description>${TEXT}</description></item>`;
const ROW = JSON.stringify({ title: 'Shut', text: TEXT, published: DATE });

/** A name, a reader unless it is that of archives, how the document begins, and what is repeated to fill it. */
const CASES = [
  ['feed', parseFeed, '<rss>', ITEM],
  ['feed of open attributes', parseFeed, '<rss><item><title>', '<a b="'],
  ['feed of open comments', parseFeed, '<rss><item><description>', '<!--'],
  ['feed of combining marks', parseFeed, '<rss><item><title>', '\u0301\u0316'],
  ['OPML of open values', readFeedList, '<opml><outline text="', '" '],
  ['page of long paragraphs', readPage, '<body>', `<p>${TEXT}</p>`],
  ['page of open scripts', readPage, '<body>', '<script '],
  ['JSON Lines', undefined, '', `${ROW}\n`],
  ['JSON array', undefined, '[', `${ROW},`],
  ['CSV', undefined, 'title,text,date\n', `Shut,"${TEXT}","${DATE}"\n`],
  ['CSV of open cells', undefined, 'title,text\n', `${TEXT}","b\n`],
] as const;

/**
 * How the CPU time of each reader grows with its input, on ordinary documents and on ones that make careless
 * parsers quadratic. Four times the input should take about four times as long, or be refused.
 */
export async function* reading({ size = BYTES, settings: { limits }, folder }: Rig): Rows {
  async function archive(bytes: Buffer) {
    writeFileSync(join(folder, 'archive'), bytes);
    for await (const _ of readArticles(join(folder, 'archive'), { limits }));
  }
  const refused = (error: unknown) => (error instanceof Failure ? error.message : Promise.reject(error));
  for (const [what, read = archive, start, repeated] of CASES) {
    const measure = async (length: number) => {
      const bytes = Buffer.from(start + repeated.repeat(length / Buffer.byteLength(repeated)));
      const before = cpuMs();
      const refusal = await read(bytes, { limits }).then(() => '', refused);
      return { cpuMs: cpuMs() - before, refusal };
    };
    // The first run only warms the code up.
    const [, small, large] = [await measure(size / 10), await measure(size), await measure(4 * size)];
    yield { what, timesAsLong: large.cpuMs / small.cpuMs, ...large };
  }
}

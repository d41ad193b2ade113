import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { workbook } from '../../../../test/support/workbook.ts';
import { defaultLimits as limits } from '../../../platform/settings/index.ts';
import { FeedError, readFeedList, writeOpml } from '../index.ts';

const read = (content: string, options = {}) => readFeedList(Buffer.from(content), { limits, ...options });
const urls = async (...args: Parameters<typeof read>) => (await read(...args))?.feeds.map(({ url }) => url);

const A = 'https://a.example/rss?x=1,2&y=3';
const B = 'https://b.example/feed';
const opml = (body: string) =>
  `<opml version="1.0"><head><title>Mine</title></head><body>\n${body}</body></opml>`;
const OPML = opml(`<outline text="A" xmlUrl="${A}"/>\n<OUTLINE title='B' XMLURL='${B}'></OUTLINE>`);

describe('the same feeds come from', () => {
  it.each([
    ['one address a line', `\ufeff${A}\r\n\r\n${B}`],
    [
      'a list with a title, bullets and comments',
      `My feeds\n# https://old.example\n- ${A} # good\n2. b.example/feed`,
    ],
    [
      'JSON in a fence, with comments and a last comma',
      `\`\`\`json\n// mine\n["${A}", // first\n"${B}",]\n\`\`\``,
    ],
    ['one column', `URL\n"${A}"\nfeed:${B}`],
    [
      'a sitemap index',
      `<sitemapindex><sitemap><loc>${A}</loc></sitemap><sitemap><loc>${B}</loc></sitemap></sitemapindex>`,
    ],
    ['a table with markup in it', `name,url\n<b>A</b>,"${A}"\nB,${B}`],
    ['a JSON array', JSON.stringify([A, { url: B }])],
    ['JSON Lines', `{"url":"${A}"}\n{"url":"${B}"}\n`],
  ])('%s', async (_, content) => {
    expect(await urls(content)).toEqual([A, B]);
  });

  it.each([
    ['OPML', OPML],
    ['a table below a title', `Our outlets\n\nFeed URL;NAME\n${A};A\n;\n${B};B\n`],
    ['a table with no header', `A\t${A}\n${B},B`],
    ['links in Markdown', `* [A](${A})\n* [B](${B})`],
  ])('%s, with names', async (_, content) => {
    expect(await read(content)).toEqual({
      feeds: [
        { url: A, name: 'A' },
        { url: B, name: 'B' },
      ],
      problems: [],
    });
  });
});

it("reads a table's settings", async () => {
  expect((await read(`url,language,country,tags,every\n${B},French,fr,state; tv,5m`))?.feeds).toEqual([
    { url: B, lang: 'fr', country: 'FR', tags: ['state', 'tv'], every: 300_000 },
  ]);
});

it('reads OPML with folders, comments and unescaped values', async () => {
  const body = `<outline text="World"><!-- <outline xmlUrl="https://old.example"/> -->
    <outline text="The "A" & co" description="<a href="/x">x</a>" xmlUrl="${A}"/></outline><outline xmlUrl="${B}"/>`;
  expect((await read(opml(body)))?.feeds).toEqual([
    { url: A, name: 'The "A" & co', tags: ['World'] },
    { url: B },
  ]);
});

it('names the line of each bad entry, and keeps the rest', async () => {
  expect(await read(`${A}\nftp://c.example/feed\n${B}`)).toMatchObject({
    feeds: [{ url: A }, { url: B }],
    problems: [{ line: 2, problem: '"ftp://c.example/feed" is not the address of a feed' }],
  });
  expect((await read(opml(`<outline xmlUrl="${B}"/>\n<outline xmlUrl=""/>`)))?.problems).toEqual([
    { line: 3, problem: 'it has no address' },
  ]);
  await expect(read('Dear all,\nno feeds today')).rejects.toThrow('it lists no feed');
});

it('lets only a file name files', async () => {
  const list = `${B}\nfile:///feeds/a.xml\nb.xml`;
  expect(await urls(list, { folder: '/feeds' })).toEqual([B, 'file:///feeds/a.xml', 'file:///feeds/b.xml']);
  expect(await urls(list, { url: 'https://c.example/list' })).toEqual([B, 'https://c.example/b.xml']);
});

it.each(['<rss><channel/></rss>', '{"items":[]}', `<html><a href="${B}">feed</a></html>`])(
  'does not take %s for a list',
  async (content) => {
    expect(await read(content)).toBeUndefined();
  },
);

it('gets back every field from the OPML that it writes', async () => {
  const name = fc.string({ unit: fc.constantFrom(...'a語<>&"\'=/;'), minLength: 1 });
  await fc.assert(
    fc.asyncProperty(name, name, async (name, publisher) => {
      const feeds = [
        { url: A, name, publisher, country: 'QA', lang: 'ar', tags: ['a b', 'c'], every: 90_000 },
        { url: B },
      ];
      expect(await read(writeOpml(feeds))).toEqual({ feeds, problems: [] });
    }),
  );
});

it('a damaged list ends in addresses or a named error', async () => {
  const whole = fc.constantFrom(OPML, `name,url\nA,"${A}"\nB,${B}`, JSON.stringify([{ url: A }]));
  await fc.assert(
    fc.asyncProperty(whole, fc.nat(200), fc.nat(20), fc.string(), async (text, at, lost, added) => {
      const result = await urls(text.slice(0, at) + added + text.slice(at + lost)).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(FeedError);
      else for (const url of result ?? []) expect(new URL(url).protocol).toMatch(/^https?:$/);
    }),
    { numRuns: 500 },
  );
});

it.each(['file://feeds/a.xml', 'file:///feeds%2Fa.xml', 'file:///100%.xml'])(
  'reports %s, which is no path, as a bad row',
  async (address) => {
    expect(await read(`${B}\n${address}`, { folder: '/feeds' })).toEqual({
      feeds: [{ url: B }],
      problems: [{ line: 2, problem: `"${address}" is not the address of a feed` }],
    });
  },
);

it.each([
  ['a table', `url,every\n${B},\nhttps://c.example/,0`],
  ['OPML', opml(`<outline xmlUrl="${B}"/><outline xmlUrl="https://c.example/" crosswire:every="0s"/>`)],
  ['JSON', JSON.stringify([B, { url: 'https://c.example/', every: 0 }])],
])('reports no time between polls in %s as a bad row', async (_, content) => {
  expect(await read(content)).toMatchObject({
    feeds: [{ url: B }],
    problems: [{ problem: 'every: expected more than no time' }],
  });
});

it("reads a country's name as its code, and reports what is neither", async () => {
  const names = ['United States', 'germany', 'USA', "Cote d'Ivoire", 'Bosnia and Herzegovina', 'Atlantis'];
  const list = await read(`url,country\n${names.map((name) => `${B},${name}`).join('\n')}`);
  expect(list?.feeds.map(({ country }) => country)).toEqual(['US', 'DE', 'US', 'CI', 'BA']);
  expect(list?.problems).toEqual([{ line: 7, problem: expect.stringMatching(/^country: .*"Atlantis"/) }]);
});

it('reads a spreadsheet, with a header or without', async () => {
  const feedsOf = async (...rows: string[][]) => (await readFeedList(workbook(rows), { limits }))?.feeds;
  expect(await feedsOf(['Feed URL', 'Time zone'], [B, 'Asia/Tokyo'])).toEqual([
    { url: B, timeZone: 'Asia/Tokyo' },
  ]);
  expect(await feedsOf(['Bee', B])).toEqual([{ url: B, name: 'Bee' }]);
});

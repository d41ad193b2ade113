import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { articleSchema } from '../../events/index.ts';
import { defaultLimits } from '../../platform/settings/index.ts';
import { FeedError, parseFeed } from './index.ts';

const parse = (content: string | Uint8Array, { limits = {}, ...options }: any = {}) =>
  parseFeed(Buffer.from(content), { limits: { ...defaultLimits, ...limits }, ...options });
const articles = async (...args: Parameters<typeof parse>) =>
  (await parse(...args)).items.map(({ article }) => article);
const titles = async (...args: Parameters<typeof parse>) =>
  (await articles(...args)).map(({ title }) => title);

const channel = (body: string) => `<rss version="2.0"><channel><title>Wire</title>${body}</channel></rss>`;
const rss = (...items: string[]) => channel(items.map((item) => `<item>${item}</item>`).join(''));
const atom = (entry: string, attributes = '') =>
  `<feed xmlns="http://www.w3.org/2005/Atom" ${attributes}><title>Wire</title><entry>${entry}</entry></feed>`;

const LINK = 'https://wire.example/a';
const FORMATS = {
  'RSS 2.0': rss(`<title>Shut</title><link>${LINK}</link><pubDate>Tue, 29 Oct 2024 15:05:00 CET</pubDate>`),
  'RSS with no version, in upper case': `<RSS><CHANNEL><TITLE>Wire</TITLE><ITEM><TITLE>Shut</TITLE>
    <GUID>${LINK}</GUID><PUBDATE>2024-10-29 14:05</PUBDATE></ITEM></CHANNEL></RSS>`,
  'RSS 1.0': `<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
    xmlns:d="http://purl.org/dc/elements/1.1/"><channel><title>Wire</title><items><r:Seq/></items></channel>
    <item><title>Shut</title><link>${LINK}</link><d:date>2024-10-29T14:05Z</d:date></item></r:RDF>`,
  'Atom 0.3': `<feed version="0.3" xmlns="http://purl.org/atom/ns#"><title>Wire</title><entry><title>Shut</title>
    <link rel="alternate" href="${LINK}"/><modified>2025-01-01</modified><issued>2024-10-29T14:05Z</issued></entry></feed>`,
  'Atom 1.0': atom(`<title>Shut</title><link rel="replies" href="${LINK}/talk"/><link href="${LINK}"/>
    <updated>2024-10-29T09:05:00-05:00</updated>`),
  'JSON Feed': JSON.stringify({
    title: 'Wire',
    items: [{ id: 1, title: 'Shut', url: LINK, date_published: '2024-10-29T14:05:00Z' }],
  }),
  'a news sitemap': `<urlset xmlns:n="http://www.google.com/schemas/sitemap-news/0.9"><url><loc>${LINK}</loc><n:news>
    <n:publication><n:name>Wire</n:name></n:publication><n:title>Shut</n:title>
    <n:publication_date>2024-10-29T14:05:00Z</n:publication_date></n:news></url></urlset>`,
};

describe('formats', () => {
  afterEach(() => void vi.unstubAllEnvs());

  it.each(Object.entries(FORMATS))('%s gives the same article in every time zone', async (_, feed) => {
    for (const zone of ['UTC', 'Pacific/Kiritimati', 'America/St_Johns']) {
      vi.stubEnv('TZ', zone);
      expect(await articles(feed)).toMatchObject([
        { title: 'Shut', url: LINK, source: 'Wire', published: '2024-10-29T14:05:00.000Z' },
      ]);
    }
  });

  it("tells an entry's own fields from those of its source and its media", async () => {
    const { items } = await parse(
      atom(`<source><title>Post</title><link href="https://post.example"/></source>
        <media:group><media:title>Film</media:title><media:description>It shut.</media:description></media:group>
        <title>Shut</title><link href="${LINK}"/>`),
    );
    expect(items).toMatchObject([
      {
        article: { title: 'Shut', text: 'It shut.', url: LINK, source: 'Post' },
        sourceUrl: 'https://post.example',
      },
    ]);
  });

  it('reads polling hints', async () => {
    const hints = '<ttl>15</ttl><skipHours><hour>24</hour></skipHours><skipDays><day>Monday</day></skipDays>';
    expect((await parse(channel(hints))).hints).toEqual({ interval: 900_000, skipHours: [0], skipDays: [1] });
  });
});

describe('encodings', () => {
  const BRIDGE = 'Мост через реку закрыт на ремонт';
  const raw = (title: string) => Buffer.from(rss(`<title>${title}</title>`), 'latin1');
  const windows1251 = (text: string) =>
    text.replace(/[А-я]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x350));
  const cyrillic = raw(windows1251('Мост'));
  const declared = (name: string) => Buffer.from(`\n <?xml version="1.0" encoding="${name}"?>`);

  it.each<[string, Uint8Array, string, string?]>([
    ['declared after white space', Buffer.concat([declared('windows-1251'), cyrillic]), 'Мост'],
    ['named by the header', Buffer.concat([declared('utf-8'), cyrillic]), 'Мост', 'text/xml; charset=cp1251'],
    ...['iso-8859-1', 'utf-8'].map((charset): [string, Uint8Array, string, string] => [
      `declared, under a server's default of ${charset}`,
      Buffer.concat([declared('windows-1251'), cyrillic]),
      'Мост',
      `text/xml; charset=${charset}`,
    ]),
    [
      "declared UTF-8, under a server's default",
      Buffer.from(declared('utf-8') + rss('<title>Grève</title>')),
      'Grève',
      'text/xml; charset=iso-8859-1',
    ],
    [
      'turned into UTF-8 by the server',
      Buffer.from(declared('windows-1251') + rss('<title>Мост</title>')),
      'Мост',
      'text/xml; charset=utf-8',
    ],
    [
      'few accents, wrongly declared',
      Buffer.concat([
        declared('utf-8'),
        raw('M\xfcller gewinnt die Wahl in Altstein mit deutlichem Vorsprung'),
      ]),
      'Müller gewinnt die Wahl in Altstein mit deutlichem Vorsprung',
    ],
    [
      'undeclared windows-1252',
      raw('The caf\xe9 by the harbour isn\x92t closing, says the mayor'),
      'The café by the harbour isn’t closing, says the mayor',
    ],
    ['undeclared windows-1251', raw(windows1251(BRIDGE)), BRIDGE],
    [
      'undeclared UTF-8 with a letter cut in two',
      raw(`${Buffer.from(BRIDGE).toString('latin1')}\xd0`),
      `${BRIDGE}\ufffd`,
    ],
    ['UTF-16', Buffer.from(`\ufeff${rss('<title>橋</title>')}`, 'utf16le'), '橋'],
    ['gzipped', gzipSync(rss('<title>橋</title>')), '橋'],
  ])('%s', async (_, bytes, title, contentType) => {
    expect(await titles(bytes, { contentType })).toEqual([title]);
  });

  it.each([
    ['too little text to tell', cyrillic, /neither declares its encoding.*--encoding/],
    ['a wrong declaration', Buffer.concat([declared('utf-8'), cyrillic]), /not in UTF-8.*--encoding/],
  ])('refuses %s, until the encoding is given', async (_, bytes, cause) => {
    await expect(titles(bytes)).rejects.toThrow(cause);
    expect(await titles(bytes, { encoding: 'windows-1251' })).toEqual(['Мост']);
  });
});

describe('a title is plain text', () => {
  it.each([
    ['a bare ampersand', 'Q&A: AT&T & co', 'Q&A: AT&T & co'],
    ["HTML's entities, and unknown ones", 'caf&eacute;&nbsp;&bogus;', 'café &bogus;'],
    ['double escaping', 'Tom &amp;amp; Jo&amp;#8217;s', 'Tom & Jo’s'],
    ['markup', '<b>Bridge</b> &lt;i&gt;shut&lt;/i&gt;', 'Bridge shut'],
    ['CDATA', '<![CDATA[<em>A</em> &amp; B]]>', 'A & B'],
    ['a comparison', '1 < 2 and &lt;vector&gt;', '1 < 2 and <vector>'],
    ['a pile of marks', `q${'\u0316'.repeat(9999)}`, `q${'\u0316'.repeat(30)}`],
    ['control characters', 'a\x1b[2J\0b&#7;\x9bc\n d', 'a[2Jbc d'],
  ])('with %s', async (_, written, title) => {
    expect(await titles(rss(`<title>${written}</title>`))).toEqual([title]);
  });
});

describe('text', () => {
  it('is the content, a block to a line, without pointers, captions or signature', async () => {
    const html = `<p>One\n two.</p><figure><figcaption>Photo</figcaption></figure><script>x()</script><p>Three.</p>
      <p><a href="/a">Read more</a></p><p>The post Shut appeared first on Wire.</p>`;
    const item = `<title>Shut</title><description>One</description><content:encoded><![CDATA[${html}]]></content:encoded>`;
    expect((await parse(rss(item))).items).toMatchObject([{ article: { text: 'One two.\nThree.' } }]);
  });

  it('may be XHTML', async () => {
    const entry =
      '<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>a</p><p>b</p></div></content>';
    expect(await articles(atom(entry))).toMatchObject([{ text: 'a\nb' }]);
  });
});

describe('links', () => {
  const urls = async (feed: string, url?: string) =>
    (await articles(feed, { url })).map((article) => article.url);

  it("resolve against xml:base, then the feed's address", async () => {
    expect(await urls(atom('<link href="a"/>', 'xml:base="/news/"'), LINK)).toEqual([
      'https://wire.example/news/a',
    ]);
    expect(await urls(rss('<link>/b</link>'), LINK)).toEqual(['https://wire.example/b']);
  });

  it('may be in atom:link alone', async () => {
    expect(await urls(rss(`<atom:link href="${LINK}"/>`))).toEqual([LINK]);
  });

  it('keep a query that looks like entities', async () => {
    expect(await urls(rss(`<link>${LINK}?a=1&copy=2&amp;amp;b</link>`))).toEqual([`${LINK}?a=1&copy=2&b`]);
  });

  it('are HTTP or nothing', async () => {
    expect(await urls(rss('<link>javascript:go()</link>', '<link>file:///a</link>'), LINK)).toEqual([
      undefined,
      undefined,
    ]);
  });

  it("lead to an aggregator's origin", async () => {
    const { items } = await parse(rss('<title>a</title><source url="https://post.example">Post</source>'));
    expect(items).toMatchObject([{ article: { source: 'Post' }, sourceUrl: 'https://post.example' }]);
  });
});

describe('dates', () => {
  const dates = async (...written: string[]) =>
    (await articles(rss(...written.map((date) => `<pubDate>${date}</pubDate>`)))).map(
      ({ published }) => published?.slice(0, 10) ?? null,
    );

  it('are null when unreadable, a placeholder or ambiguous', async () => {
    expect(await dates('soon', 'Thu, 01 Jan 1970 00:00:00 GMT', '01/02/2024')).toEqual([null, null, null]);
    expect(await articles(atom('<title>a</title><updated>never</updated>'))).toMatchObject([
      { published: null },
    ]);
  });

  it("take their order from the feed's others", async () => {
    expect(await dates('01/02/2024', '31/01/2024')).toEqual(['2024-02-01', '2024-01-31']);
  });
});

describe('identity', () => {
  const item = (title: string, link = '', guid = '') =>
    `<title>${title}</title><link>${link}</link><guid>${guid}</guid>`;
  const ids = async (...items: string[]) => (await articles(rss(...items))).map(({ id }) => id);

  it('outlasts an edit, a new GUID and tracking', async () => {
    expect(await ids(item('a', `${LINK}?utm_source=rss#xtor=RSS-1`, '1'))).toEqual(
      await ids(item('b', LINK, '2')),
    );
  });

  it('is the GUID where there is no link', async () => {
    expect(await ids(item('a', '', '1'))).toEqual(await ids(item('b', '', '1')));
  });

  it.each([
    ['one GUID for all', [item('a', '', '1'), item('b', '', '1')]],
    ['one link for all', [item('a', LINK), item('b', LINK), item('c', LINK)]],
    ['the front page as the link', [item('a', 'https://wire.example/'), item('b', 'https://wire.example/')]],
    ['the fragments of a live blog', [item('a', `${LINK}#first`), item('b', `${LINK}#second`)]],
  ])('differs in spite of %s', async (_, items) => {
    expect(new Set(await ids(...items)).size).toBe(items.length);
  });

  it("of a live blog's entry is the same before its neighbours appear", async () => {
    const first = item('a', `${LINK}#post-1`);
    expect((await ids(item('b', `${LINK}#post-2`), first))[1]).toBe((await ids(first))[0]);
  });

  it('makes a repeat skipped', async () => {
    const { items } = await parse(rss(item('a', LINK), item('a', `${LINK}/`)));
    expect(items.map(({ skipped }) => skipped)).toEqual([undefined, 'it is the same article as item 1']);
  });
});

describe('one bad item never costs the feed', () => {
  it.each([
    ['an unclosed field', '<item><title>a<link>/a</link></item>'],
    ['an unclosed item', '<item><title>a</title>'],
    ['unclosed CDATA', '<item><title>a</title><description><![CDATA[x</description></item>'],
    ['unclosed HTML', '<item><description><p><b>x<br></description><title>a</title></item>'],
    ['stray end tags', '<item></p><title>a</title></div></item>'],
    ['bare and repeated attributes', '<item x=1 x=2 y><title>a</title></item>'],
  ])('with %s', async (_, bad) => {
    expect(await titles(channel(`${bad}<item><title>b</title></item>`))).toEqual(['a', 'b']);
  });

  it("nor do a server's warnings around it", async () => {
    expect(await titles(`<br><b>Warning</b>: line 3 ${rss('<title>a</title>')}<!-- 0.2 s --> end`)).toEqual([
      'a',
    ]);
  });

  it('nor a page that wraps it, nor an empty entry', async () => {
    expect(await titles(`<html><body>${atom('</entry><entry><title>a</title>')}`)).toEqual([undefined, 'a']);
  });

  it('and is marked with the reason', async () => {
    const feed = rss('', '<title>too long</title>', '<title>fine</title>', '<title>cut</title>').slice(
      0,
      -32,
    );
    const { items, truncated } = await parse(feed, { limits: { articleLength: 5 } });
    expect(items.map(({ skipped }) => skipped)).toEqual([
      'it has no title and no text',
      'it is longer than 5 characters (limits.articleLength)',
      undefined,
      'the document breaks off inside it',
    ]);
    expect(truncated).toBe(true);
  });
});

describe('a refusal names its cause', () => {
  const laughs = Array.from(
    { length: 12 },
    (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`,
  ).join('');

  it.each<[string, string | Uint8Array, RegExp]>([
    ['empty', ' \n', /empty/],
    ['page', '<!doctype html><html><body>Hello', /web page/],
    ['challenge', '<html><title>Just a moment...</title>', /blocked/],
    ['list', '<opml/>', /OPML/],
    ['unknown', '{"error":"quota"}', /not a JSON Feed/],
    ['unknown', '<Error/>', /<error>/],
    ['limit', gzipSync(Buffer.alloc(1e6)), /limits\.feedSize/],
    [
      'limit',
      `<!DOCTYPE rss [<!ENTITY e0 "ha">${laughs}]>${rss('<title>&e12;</title>')}`,
      /entities.*feedSize/,
    ],
    ['limit', rss('<a>'.repeat(300)), /limits\.feedDepth/],
    ['limit', `{"items":${'['.repeat(300)}`, /limits\.feedDepth/],
    ['limit', rss('', '', '', ''), /limits\.feedItems/],
    ['limit', '{"items":[1,2,3,4]}', /limits\.feedItems/],
  ])('%s (%#)', async (kind, content, message) => {
    const error = await parse(content, { limits: { feedSize: 100_000, feedItems: 3 } }).catch(
      (error) => error,
    );
    expect(error).toMatchObject({ kind, message: expect.stringMatching(message) });
  });

  it('and an external entity is never read', async () => {
    const declarations = '<!DOCTYPE rss [<!ENTITY far SYSTEM "package.json"><!ENTITY near "b">]>';
    expect(await titles(declarations + rss('<title>&far; &near;</title>'))).toEqual(['&far; b']);
  });
});

it('a damaged feed ends in valid articles or a named error', async () => {
  const pieces =
    '< > </ /> & &# ; " \0 \ud800 <![CDATA[ ]]> <!-- <item> </item> <entry> <link> <title> { [ \\'.split(' ');
  const junk = fc.oneof(fc.string({ unit: fc.constantFrom(...pieces) }), fc.string({ unit: 'binary' }));
  const edits = fc.array(fc.tuple(fc.nat(400), fc.nat(30), junk), { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.values(FORMATS)), edits, async (feed, damage) => {
      const damaged = damage.reduce(
        (text, [at, lost, added]) => text.slice(0, at) + added + text.slice(at + lost),
        feed,
      );
      const result = await parse(damaged).catch((error) => error);
      if (result instanceof Error) return void expect(result).toBeInstanceOf(FeedError);
      for (const { article } of result.items.filter((item: any) => !item.skipped)) {
        articleSchema.parse(article);
        expect(`${article.title}${article.url}${article.source}`).not.toMatch(/\p{Cc}/u);
      }
    }),
    { numRuns: 1000 },
  );
});

it.each([
  ['the reading that is not in the future', '2030-03-20', {}, '2030-03-04'],
  ['the reading of the last days', '2030-04-04', { country: 'US' }, '2030-04-03'],
  ["its country's order", '2030-09-01', { country: 'US' }, '2030-03-04'],
  ["its language's order", '2030-09-01', { lang: 'fr' }, '2030-04-03'],
])('gives 03/04/2030 in a live feed %s', async (_, today, writer, day) => {
  const feed = rss('<title>Shut</title><pubDate>03/04/2030 10:00</pubDate>');
  const [article] = await articles(feed, { now: Date.parse(today), ...writer });
  expect(article!.published).toBe(`${day}T10:00:00.000Z`);
});

describe("an aggregator's item", () => {
  const pointer = (title: string, outlet: string) =>
    `<a href="/x">${title}</a>&nbsp;&nbsp;<font>${outlet}</font>`;
  const description = `<description><![CDATA[<ol><li>${pointer('Ferry - and crew - lost', 'Meridian Dispatch')}</li>
    <li>${pointer('40 feared dead', 'Harbour Times')}</li></ol>]]></description>`;
  const title = '<title>Ferry - and crew - lost - Meridian Dispatch</title>';

  it.each([
    `<link>${LINK}</link><source>Meridian Dispatch</source>`,
    '<link>https://news.google.com/rss/articles/CBMi</link>',
  ])('has its own headline and outlet, and no text of pointers: %s', async (origin) => {
    expect(await articles(rss(title + description + origin))).toMatchObject([
      { title: 'Ferry - and crew - lost', source: 'Meridian Dispatch', text: undefined },
    ]);
  });
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { defaultLimits } from '../../../platform/settings/index.ts';
import { FeedError, readPage } from '../index.ts';

const read = (html: string | Uint8Array, limits = {}) =>
  readPage(Buffer.from(html), { limits: { ...defaultLimits, ...limits } });

const PARAGRAPHS = [
  'The old bridge over the river was closed on Monday, after engineers found a crack in one of its piers.',
  'The council said that repairs would take until spring, and that a ferry would run in the meantime.',
  'Shopkeepers on both banks, who depend on passing trade, have asked for their rates to be lowered.',
];
const TEXT = PARAGRAPHS.join('\n');
const BODY = PARAGRAPHS.map((paragraph) => `<p>${paragraph}</p>`).join('');
const page = (body: string, head = '') =>
  `<!doctype html><html lang="en-GB"><head><title>Bridge shut</title>${head}</head><body>${body}</body></html>`;

it('gives the article, with what the page says of it', async () => {
  const head = `<link rel="canonical" href="https://wire.example/a"><meta property="og:site_name" content="Wire">
    <script type="application/ld+json">
    {"@context":"https://schema.org","@type":"NewsArticle","datePublished":"2024-10-29T15:05+01:00"}</script>`;
  expect(await read(page(`<article><h1>Bridge shut</h1>${BODY}</article>`, head))).toMatchObject({
    title: 'Bridge shut',
    text: TEXT,
    url: 'https://wire.example/a',
    source: 'Wire',
    published: '2024-10-29T14:05:00.000Z',
    provenance: { feedLang: 'en-GB', text: 'page' },
  });
});

it.each([
  ['a caption', '<figure><img src="a.jpg"><figcaption>The bridge, seen from the east.</figcaption></figure>'],
  ['a box', '<div class="ArticleBody-relatedStories"><p>More on the bridge, from our archive.</p></div>'],
  ['a pointer', '<p><b>See also: <a href="/b">Ferry fares are to rise</a></b></p>'],
  ['code', '<script>document.write("<div><p>Hello")</script><!-- <p>Draft</p> -->'],
])('leaves out %s', async (_, furniture) => {
  expect((await read(page(`<article>${BODY}${furniture}</article>`))).text).toBe(TEXT);
});

it('keeps an article whose class sounds like furniture', async () => {
  expect((await read(page(`<div class="has-related">${BODY.repeat(3)}</div>`))).text).toContain(TEXT);
});

it('adds the description only where the page shows it', async () => {
  const lead = 'A crack has cut the town in two, and nobody can say for how long it will last.';
  const head = `<meta name="description" content="${lead}">`;
  const article = `<main><article>${BODY.repeat(3)}</article></main>`;
  expect((await read(page(`<div class="header">${lead}</div>${article}`, head))).text).toContain(lead);
  expect((await read(page(article, head))).text).not.toContain(lead);
});

it('drops ruby annotations', async () => {
  const ruby = '<p><ruby>橋<rp>(</rp><rt>はし</rt><rp>)</rp></ruby>が落ちた。</p>';
  expect((await read(page(BODY + ruby))).text).toContain('橋が落ちた。');
});

it('finds a charset that is declared late', async () => {
  const html = page(`${BODY}<p>\xb3\xf3d\x9f</p>`, `<!--${' '.repeat(3000)}--><meta charset="windows-1250">`);
  expect((await read(Buffer.from(html, 'latin1'))).text).toContain('łódź');
});

it.each([BODY, `<html><head></head><body></body></html>${BODY}`])(
  'needs no proper body (%#)',
  async (html) => {
    expect((await read(html)).text).toBe(TEXT);
  },
);

it.each([
  ['a wall', '<title>Just a moment...</title><p>Checking your browser</p>', /blocked/],
  ['an empty page', page('<div id="app"></div>'), /no article text/],
  ['a PDF', '%PDF-1.7 <a', /not a web page/],
  ['a large page', page(' '.repeat(300_000)), /limits\.pageSize/],
  ['a deep page', page('<div>'.repeat(300)), /limits\.feedDepth/],
  ['a page that is deep with no end tags', page('<li><dd>'.repeat(300)), /limits\.feedDepth/],
  ['a page of nothing but elements', page('<br>'.repeat(60_000)), /too many elements/],
  ['a long article', page(BODY.repeat(9)), /limits\.articleLength/],
])('refuses %s', async (_, html, message) => {
  await expect(read(html, { pageSize: 300_000, articleLength: 2000 })).rejects.toThrow(message);
});

it('a damaged page ends in text or a named error', async () => {
  const pieces =
    '< > </ " <table> <td> </p> <svg> <noscript> <img> <a <!-- <script> <template> <frameset>'.split(' ');
  const junk = fc.string({ unit: fc.constantFrom(...pieces) });
  await fc.assert(
    fc.asyncProperty(fc.nat(450), fc.nat(200), junk, async (at, lost, added) => {
      const html = page(BODY);
      const result = await read(html.slice(0, at) + added + html.slice(at + lost)).catch((error) => error);
      if (result instanceof Error) expect(result).toBeInstanceOf(FeedError);
      else expect(result.text).not.toBe('');
    }),
  );
});

const LEAD = `<h1>Bridge shut</h1><p>${PARAGRAPHS[0]}</p>`;
const OFFER = `<p>Get every story from the valley, wherever you are, with a digital subscription to the Wire.</p>
  <p>The first four weeks are free, and you can cancel at any time, online or by telephone.</p>`;

it.each([
  [
    'an offer that its class marks',
    '<div class="c-paywall"><p>Lue koko juttu, ja saat kaikki muutkin jutut heti käyttöösi.</p></div>',
  ],
  ['an offer with no mark', `<div>${OFFER}</div>`],
  [
    'a dialog',
    '<div role="dialog"><p>We and our partners store data on your device, to choose what you see.</p></div>',
  ],
])('leaves out %s', async (_, wall) => {
  expect((await read(page(`<article>${LEAD}${wall}</article>`))).text).toBe(PARAGRAPHS[0]);
});

it("keeps an article that stands behind a paywall's mark, or speaks of subscriptions", async () => {
  const marked = `<article>${LEAD}<div class="paywall">${BODY.repeat(5)}</div></article>`;
  expect((await read(page(marked))).text).toContain(TEXT);
  const about =
    '<article><p>The Wire is raising the price of a subscription, for the first time in ten years.</p>';
  expect((await read(page(`${about}${OFFER}</article>`))).text).toContain('cancel at any time');
});

it('joins a body that adverts have cut into blocks, and leaves out comments of the same make', async () => {
  const block = (content: string) => `<div class="grid"><div><div class="text">${content}</div></div></div>`;
  const parts = ['<p>It shut on Monday.</p>', BODY.repeat(2), '<p>An inquiry has begun.</p>'].map(block);
  const comments = `<div id="comments">${block('<p>I never liked it.</p>')}</div>`;
  const { text } = await read(
    page(`<article>${parts.join('<div><span>Ad</span></div>')}${comments}</article>`),
  );
  expect(text).toBe(`It shut on Monday.\n${TEXT}\n${TEXT}\nAn inquiry has begun.`);
});

it.each([
  ["a short article behind a paywall's mark", `<div class="paywall">${BODY}</div>`, TEXT],
  [
    "paragraphs that each have a paywall's mark",
    PARAGRAPHS.map((text) => `<div class="paywall"><p>${text}</p></div>`).join(''),
    TEXT,
  ],
  ...['cmp-text', 'primo-piano'].map((name) => [
    `a block of the class ${name}`,
    `<div class="${name}"><p>Trains were cancelled for a week, the operator said.</p></div>`,
    'Trains were cancelled',
  ]),
  ...[
    'The toll firm has 90,000 subscribers, who pay $12 a month, and some have cancelled.',
    'Der Betreiber kündigte an, dass Abonnenten der Fähre ihr Geld zurückbekommen.',
  ].map((last) => [`the last paragraph "${last}"`, `${BODY}<p>${last}</p>`, last]),
])('keeps %s', async (_, rest, kept) => {
  expect((await read(page(`<article>${LEAD}${rest}</article>`))).text).toContain(kept);
});

it.each([
  '<p>Cet article est réservé aux abonnés. Il vous reste 80 % à lire.</p>',
  '<p>Subscribe for $1 a week, and get all of our reporting from the valley.</p>',
  '<p>Suscríbete para seguir leyendo, y lee sin límites todo lo que publicamos.</p>',
  '<div class="piano-box"><p>Already a subscriber? Log in, and the whole story is there.</p></div>',
])('leaves out the offer %s', async (wall) => {
  expect((await read(page(`<article>${LEAD}${wall}</article>`))).text).toBe(PARAGRAPHS[0]);
});

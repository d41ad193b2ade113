import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  type Article,
  articleSchema,
  completeArticleSchema,
  refusalOf,
  unpackVector,
} from '../../events/index.ts';
import type { Encoder } from '../../models/encoder/index.ts';
import { defaultLimits } from '../../platform/settings/index.ts';
import { completeArticle, encodeArticles, leadOf } from './index.ts';

const NOON = Date.parse('2030-01-01T12:00:00Z');

const complete = (fields: Article) => completeArticle({ title: 'Storm', lang: 'en', ...fields }, NOON);
const minutesBeforeNoon = (time: string) => (NOON - Date.parse(time)) / 60_000;

describe('completeArticle', () => {
  it('keeps the text as given, apart from NFC and white space', async () => {
    const article = await complete({ id: ' A 1', title: '  Cafe\u0301  <b>shut</b> ', text: 'One.\r\nTwo.' });
    expect(article).toMatchObject({ id: ' A 1', title: 'Café <b>shut</b>', text: 'One.\nTwo.' });
  });

  it('trusts a given language, and detects one that is missing or names none', async () => {
    const title = 'Une tempête a fermé le port et les ferries sont restés à quai';
    const languages = ['DE-at', undefined, 'unknown'].map(
      async (lang) => (await complete({ title, lang })).lang,
    );
    expect(await Promise.all(languages)).toEqual(['de', 'fr', 'fr']);
  });

  it.each([
    ['Tue, 01 Jan 2030 12:30:00 +0100', 30],
    ['2030-01-01T10:59:00Z', 61],
    ['2031-01-01T00:00:00Z', 0],
    ['soon', 0],
    [null, 0],
  ])('dates %s at %i minutes before it was seen, and takes it for news', async (published, minutes) => {
    const article = await complete({ published });
    expect([minutesBeforeNoon(article.published), article.backfill]).toEqual([minutes, false]);
  });

  it('goes by when ingest saw it, not by how long it waited on the topic', async () => {
    const article = await complete({ provenance: { seen: '2030-01-01T07:00:00Z' } });
    expect([minutesBeforeNoon(article.published), article.backfill]).toEqual([300, false]);
  });

  it('marks whatever was replayed as backfill', async () => {
    expect((await complete({ provenance: { replayed: true } })).backfill).toBe(true);
  });

  it('completes any valid article', async () => {
    const text = fc.option(fc.string({ unit: 'binary' }));
    const published = fc.oneof(
      text,
      fc.date({ noInvalidDate: true }).map((date) => date.toISOString()),
    );
    const fields = fc.record({ title: text, text, url: text, source: text, lang: text, published });
    await fc.assert(
      fc.asyncProperty(fields, async (given) => {
        const { data } = articleSchema.safeParse(given);
        fc.pre(data !== undefined);
        expect(completeArticleSchema.safeParse(await completeArticle(data!, NOON)).error).toBeUndefined();
      }),
      { numRuns: 500 },
    );
  });
});

describe('refusalOf', () => {
  it('counts title and text together, and names the limit', () => {
    const limits = { ...defaultLimits, articleLength: 5 };
    expect(refusalOf({ title: 'ab', text: 'cde' }, limits)).toBeUndefined();
    expect(refusalOf({ title: 'abc', text: 'cde' }, limits)).toContain('limits.articleLength allows 5');
  });

  it('bounds what quotes repeat, and names the field', () => {
    const long = 'x'.repeat(8001);
    expect(refusalOf({ title: 'a', url: long.slice(1) }, defaultLimits)).toBeUndefined();
    for (const [name, value] of Object.entries({ url: long, source: long, publisher: long, tags: [long] }))
      expect(refusalOf({ title: 'a', [name]: value }, defaultLimits)).toContain(
        `${name} has 8001 characters`,
      );
  });
});

describe('leadOf', () => {
  it.each([
    ['a bare headline', 'Port shut', '', 'Port shut'],
    ['a text that repeats it', 'Port shut', 'Port shut', 'Port shut'],
    ['a teaser', 'Port shut', 'Ships wait.', 'Port shut. Ships wait.'],
    ['a question', 'Port shut?', 'Ships wait.', 'Port shut? Ships wait.'],
    ['no title', '', 'The port is shut. Ships wait.', 'The port is shut. Ships wait.'],
    ['a very long title', 'Port shut. '.repeat(40), 'Ships wait.', 'Port shut. '.repeat(40)],
  ])('of %s', (_, title, text, expected) => {
    expect(leadOf({ title, text })).toBe(expected);
  });

  it('ends a long text at a word or a whole character, and sooner in Chinese', () => {
    const [spaced, waves, chinese] = ['harbours ', '🌊', '港'].map((piece) =>
      leadOf({ title: 'Port', text: piece.repeat(1000) }),
    );
    expect(spaced).toMatch(/^Port\.( harbours){10,40}$/);
    expect(waves).toMatch(/^Port\. 🌊{100,400}$/u);
    expect(chinese.length * 2).toBeLessThan(spaced.length);
  });
});

describe('encodeArticles', () => {
  it('gives each article its own vector', async () => {
    const encode: Encoder['encode'] = async (texts) => texts.map(({ length }) => Float32Array.of(length));
    const encoder = { name: 'lengths', dimensions: 1, encode, close: async () => {} };
    const articles = ['a|b', 'cc|', 'ddd|e'].map((row) => row.split('|') as [string, string]);
    const all = await encodeArticles(
      encoder,
      articles.map(([title, text]) => ({ title, text, lang: 'en' })),
    );
    expect(all.map(({ lead }) => unpackVector(lead)[0])).toEqual([4, 2, 6]);
  });
});

import { describe, expect, it } from 'vitest';
import type { CompleteArticle } from '../../events/index.ts';
import { Desk } from './fixtures/desk.ts';
import { article, REPORTS, vectorsFor } from './fixtures/news.ts';
import { publishersOf } from './index.ts';

const { ferry } = REPORTS;
const WIRE =
  'The ferry Maribel capsized off Torvik harbour on Sunday morning in heavy seas, and the coastguard pulled 41 ' +
  'people from the water. Two crew members were taken to hospital, the harbour master said in a statement.';
const OWN =
  'Fishing boats raced out of Torvik at dawn when the Maribel rolled over. "Two crew members were taken to ' +
  'hospital," according to the harbour master, who thanked the volunteers that saved 41 lives.';

function count(...outlets: Partial<CompleteArticle>[]): number {
  const articles = outlets.map((outlet, n) => article(`${n}`, ferry[n], 0, { source: undefined, ...outlet }));
  return new Set(publishersOf(articles).map(({ publisher }) => publisher)).size;
}

describe('independent publishers', () => {
  it.each([
    [
      1,
      'editions under one domain',
      { url: 'https://www.courier.example/a' },
      { url: 'https://arabic.courier.example/b' },
    ],
    [1, 'one name in two countries', { url: 'https://courier.co.uk/a' }, { url: 'https://courier.de/b' }],
    [1, 'two spellings of a name', { source: 'Télé Nord' }, { source: 'TELE-NORD' }],
    [1, 'one publisher setting', { source: 'A', publisher: 'Group' }, { source: 'B', publisher: 'Group' }],
    [
      2,
      'two publisher settings on one host',
      { url: 'https://a.example/1', publisher: 'A' },
      { url: 'https://a.example/2', publisher: 'B' },
    ],
    [
      2,
      'two outlets behind an aggregator',
      { source: 'A', url: 'https://news.example/1' },
      { source: 'B', url: 'https://news.example/2' },
    ],
    [
      2,
      'two blogs on one platform',
      { url: 'https://one.blogspot.com/a' },
      { url: 'https://two.blogspot.com/b' },
    ],
    [2, 'articles of no known origin', {}, {}],
    [
      1,
      'a wire text under two headlines',
      { source: 'A', text: WIRE },
      { source: 'B', text: `TORVIK (Wire) - ${WIRE}` },
    ],
    [2, 'reports that share a quote', { source: 'A', text: WIRE }, { source: 'B', text: OWN }],
    [
      1,
      "a wire's headline with each outlet's name",
      { source: 'A', title: 'Veldra bank chief resigns after budget row | A' },
      { source: 'B', title: 'Veldra bank chief resigns after budget row - B' },
    ],
    [1, 'one long headline', { source: 'A' }, { source: 'B', title: ferry[0] }],
    [
      2,
      'one short headline',
      { source: 'A', title: 'Ferry capsizes' },
      { source: 'B', title: 'Ferry capsizes' },
    ],
  ])('counts %i for %s', (expected, _, first, second) => {
    expect(count(first, second)).toBe(expected);
  });

  it('traces a copy of a copy to the original', () => {
    const desk = new Desk();
    for (const n of [0, 1, 2]) desk.add(article(`${n}`, ferry[n], n, { text: WIRE }));
    expect(desk.placed.get('2')).toMatchObject({
      reason: { copyOf: '0' },
      publisher: desk.placed.get('0')!.publisher,
    });
  });

  it("knows an outlet's own translation", () => {
    const desk = new Desk();
    const vectors = vectorsFor('ferry', 'same text');
    desk.add(article('en', ferry[0], 0, { url: 'https://courier.example/en' }), vectors);
    desk.add(article('zh', '渡轮倾覆', 1, { url: 'https://zh.courier.example/zh', lang: 'zh' }), vectors);
    expect(desk.placed.get('zh')).toMatchObject({
      reason: { copyOf: 'en' },
      publisher: desk.placed.get('en')!.publisher,
    });
  });

  it.each(['en', 'ar'])('keeps two editions as one publisher when either is edited (%s)', (lang) => {
    const desk = new Desk();
    const vectors = vectorsFor('ferry', 'same text');
    const editions = [
      article('a', ferry[0], 0, { source: 'Courier', url: 'https://courier.example/a' }),
      article('b', ferry[1], 1, { source: 'Al Barid', url: 'https://arabic.courier.example/b', lang }),
    ];
    for (const edition of editions) desk.add(edition, vectors);
    for (const [n, edition] of editions.entries()) {
      desk.add({ ...edition, text: [WIRE, OWN][n] }, vectors);
      expect(desk.placed.get('a')!.publisher).toBe(desk.placed.get('b')!.publisher);
    }
  });
});

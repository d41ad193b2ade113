import { describe, expect, it } from 'vitest';
import { toTime } from '../../events/index.ts';
import { openState } from '../../stream/state/index.ts';
import { shippedParameters } from '../parameters/index.ts';
import { Desk } from './fixtures/desk.ts';
import { article, gibberish, HOUR, REPORTS, START, vectorsFor } from './fixtures/news.ts';
import { Clusterer, describeReason, modelOf } from './index.ts';

const { ferry, bank, comet } = REPORTS;

/** Enough unrelated articles to move the clock. */
function passTime(desk: Desk, hours: number) {
  return [0, 1, 2].flatMap((n) => desk.add(article(`${hours}/${n}`, gibberish(`${hours}/${n}`, 8), hours)));
}

function deskWith(titles: Record<string, string>): Desk {
  const desk = new Desk();
  for (const [id, title] of Object.entries(titles)) desk.add(article(id, title));
  return desk;
}

describe('joining', () => {
  it('tells events apart before they have vectors, from an empty store', () => {
    const desk = deskWith({
      f0: ferry[0],
      b0: bank[0],
      c0: comet[0],
      b1: bank[1],
      f1: ferry[1],
      c1: comet[1],
    });
    expect(desk.groups()).toEqual([
      ['f0', 'f1'],
      ['b0', 'b1'],
      ['c0', 'c1'],
    ]);
  });

  it('joins by meaning in a language that has no fitted mean, and says why', () => {
    const desk = new Desk();
    desk.add(article('a', ferry[0]), vectorsFor('ferry', 'a'));
    desk.add(article('b', 'ጀልባ ተገልብጦ ሰዎች ዳኑ', 1, { lang: 'am' }), vectorsFor('ferry', 'b'));
    expect(describeReason(desk.placed.get('b')!.reason, (id) => `"${id}"`)).toMatch(
      /^joined; \d\d% likely the same event \(meaning 0\.\d\d, words 0\.00, names 0\.\d\d\); nearest to "a"$/,
    );
  });

  it("does not chain an outlet's articles by its boilerplate", () => {
    const desk = new Desk();
    const text =
      'Subscribe to the Evening Courier for unlimited access. Download our application for breaking alerts.';
    for (const [id, title] of [ferry[0], bank[0], comet[0]].entries()) {
      desk.add(
        article(`${id}`, title, 0, { text, source: 'Evening Courier' }),
        vectorsFor('boilerplate', `${id}`),
      );
    }
    expect(desk.groups()).toHaveLength(3);
  });

  it('merges two stories once their vectors show them to be one', () => {
    const desk = deskWith({ a: ferry[0] });
    desk.add(article('b', '渡轮倾覆 数十人获救', 1, { lang: 'zh' }));
    expect(desk.groups()).toEqual([['a'], ['b']]);
    for (const id of 'ab') desk.clusterer.setVectors(id, vectorsFor('ferry', id));
    expect(desk.groups()).toEqual([['a', 'b']]);
  });

  it('takes articles that have no words, or no title', () => {
    const desk = deskWith({ a: '???', b: '🙂', c: ferry[0] });
    desk.add(article('d', '', 0, { text: `${ferry[1]}.` }));
    expect(desk.groups()).toEqual([['a'], ['b'], ['c', 'd']]);
  });

  it('keeps a large story together with a bounded sample of it', () => {
    const desk = new Desk();
    for (let n = 0; n < 80; n++) desk.add(article(`${n}`, ferry[n % 3], n / 10), vectorsFor('ferry', `${n}`));
    expect(desk.groups()).toHaveLength(1);
    const sampled = desk.rows('cluster-sketches/').map(([, sketch]) => /,"(\d+)","en",/.exec(sketch)![1]);
    expect(sampled).toHaveLength(32);
    expect(sampled).toEqual(expect.arrayContaining(['0', '79']));
  });

  it('brings a large store into a new space in parts, each of which may be the last before a kill', () => {
    const { encoder, stories } = shippedParameters();
    const projection = { ...stories.projection, axes: stories.projection.axes.toReversed() };
    const model = modelOf({ encoder, stories: { ...stories, projection } });
    const [steady, killed] = [new Desk(), new Desk()];
    for (const desk of [steady, killed])
      for (let n = 0; n < 150; n++) desk.add(article(`${n}`, gibberish(`${n}`, 8)), vectorsFor(`${n}`, 'a'));
    steady.reopen(model);
    const before = new Set(killed.rows('cluster-sketches/').map(([key]) => key));
    expect(new Clusterer(openState(killed.store), { model, emit() {} }).prepare()).toBe(true);
    expect(killed.rows('cluster-sketches/').filter(([key]) => !before.has(key))).toHaveLength(64);
    killed.reopen(model);
    expect(killed.rows()).toEqual(steady.rows());
  });

  it('rebuilds its sketches from the stored vectors when the parameters change', () => {
    const { encoder, stories } = shippedParameters();
    const projection = { ...stories.projection, axes: stories.projection.axes.toReversed() };
    const desk = new Desk();
    desk.add(article('a', ferry[0]), vectorsFor('ferry', 'a'));
    desk.reopen(modelOf({ encoder, stories: { ...stories, projection } }));
    desk.add(article('b', '渡轮倾覆 数十人获救', 1, { lang: 'zh' }), vectorsFor('ferry', 'b'));
    expect(desk.groups()).toEqual([['a', 'b']]);
  });
});

describe('event time', () => {
  it('closes a story after 72 quiet hours, and drops its working state', () => {
    const desk = deskWith({ a: ferry[0] });
    expect(passTime(desk, 71).filter(({ kind }) => kind === 'closed')).toEqual([]);
    expect(passTime(desk, 73)).toContainEqual({
      kind: 'closed',
      storyId: desk.storyOf('a'),
      at: toTime(START + 73 * HOUR),
      expires: true,
    });
    expect(desk.rows().filter(([, value]) => value.includes('Maribel'))).toEqual([]);
    desk.add(article('b', ferry[1], 73));
    expect(desk.storyOf('b')).not.toBe(desk.storyOf('a'));
  });

  it('is not moved by one wrong date', () => {
    const desk = deskWith({ a: ferry[0], b: bank[0], c: comet[0] });
    desk.add(article('wrong', gibberish('wrong', 8), 10_000));
    passTime(desk, 2);
    desk.add(article('d', ferry[1], 3));
    expect(desk.log.filter(({ kind }) => kind === 'closed')).toEqual([]);
    expect(desk.storyOf('d')).toBe(desk.storyOf('a'));
    const latest = Date.parse(desk.placed.get('d')!.article.published);
    expect(desk.log.filter(({ at }) => at && Date.parse(at) > latest)).toEqual([]);
  });

  it('is not moved by one source while others are present, however many rows it has', () => {
    const desk = deskWith({ a: ferry[0], b: bank[0] });
    for (let n = 0; n < 50; n++)
      desk.add(article(`wrong${n}`, gibberish(`wrong${n}`, 8), 365 * 24, { source: 'The Almanac' }));
    desk.add(article('c', ferry[1], 3));
    expect(desk.log.filter(({ kind }) => kind === 'closed')).toEqual([]);
    expect(desk.storyOf('c')).toBe(desk.storyOf('a'));
  });

  it('follows a source that is alone', () => {
    const desk = new Desk();
    for (const day of [0, 4, 5, 6])
      desk.add(article(`${day}`, gibberish(`${day}`, 8), day * 24, { source: 'The Almanac' }));
    expect(desk.log.filter(({ kind }) => kind === 'closed')).toMatchObject([{ storyId: desk.storyOf('0') }]);
  });

  it('waits for the backlog of the other feeds after a time switched off', () => {
    const desk = new Desk();
    const poll = (id: string, title: string, hours: number, seen: number) =>
      desk.add(
        article(id, title, hours, { feed: `https://${id}.example/rss`, seen: toTime(START + seen * HOUR) }),
      );
    poll('a', ferry[0], 0, 0.1);
    poll('b', bank[0], 0, 0.1);
    for (let n = 0; n < 20; n++) poll(`first${n}`, gibberish(`first${n}`, 8), 80, 80.1);
    poll('slow', ferry[1], 2, 80.3);
    expect(desk.storyOf('slow')).toBe(desk.storyOf('a'));
    for (const hours of [82, 84]) poll(`${hours}`, gibberish(`${hours}`, 8), hours, hours + 0.1);
    expect(desk.log.filter(({ kind }) => kind === 'closed')).toMatchObject([{ storyId: desk.storyOf('b') }]);
  });

  it('neither closes a story nor forgets an id while the wall clock is a year ahead for a moment', () => {
    const desk = new Desk();
    const dated = (id: string, hours: number, seen = hours + 0.1) =>
      article(id, gibberish(id, 8), hours, { seen: toTime(START + seen * HOUR) });
    for (const day of [0, 4, 8]) for (const n of [0, 1, 2]) desk.add(dated(`${day}-${n}`, day * 24));
    const before = desk.log.length;
    for (let n = 0; n < 9; n++) desk.add(article(`undated${n}`, gibberish(`undated${n}`, 8), 365 * 24));
    for (const n of [0, 1, 2]) desk.add(dated(`later${n}`, 9 * 24));
    expect(desk.log.slice(before).filter(({ kind }) => kind === 'closed')).toEqual([]);
    expect(desk.clusterer.add(dated('0-0', 0))).toBe('repeated');
  });

  it('is not carried a year ahead by the wall clock where no article has a date', () => {
    const desk = new Desk();
    for (const day of [0, 1, 2, 365]) passTime(desk, day * 24);
    expect(desk.clusterer.counts.eventTime).toBe(START + 48 * HOUR);
    desk.add(article('back', ferry[0], 49));
    passTime(desk, 49 + 73);
    expect(desk.log).toContainEqual(
      expect.objectContaining({ kind: 'closed', storyId: desk.storyOf('back') }),
    );
  });

  it('follows the wall clock over a long absence, once it has kept to its reading for a day', () => {
    const desk = new Desk();
    for (const day of [0, 1, 365, 366]) passTime(desk, day * 24);
    expect(desk.clusterer.counts.eventTime).toBe(START + 366 * 24 * HOUR);
  });

  it('groups articles far behind the clock with others of their own time', () => {
    const desk = new Desk();
    passTime(desk, 1000);
    desk.add(article('now', ferry[0], 1000));
    desk.add(article('old', ferry[1], 0));
    passTime(desk, 1001);
    desk.add(article('older', ferry[2], -1));
    expect(desk.storyOf('older')).toBe(desk.storyOf('old'));
    expect(desk.storyOf('old')).not.toBe(desk.storyOf('now'));
  });

  it('closes such a story after 20,000 articles, though the clock stands still', () => {
    const isClosedAfter = (articles: number) => {
      const desk = new Desk();
      passTime(desk, 1000);
      desk.add(article('old', ferry[0], 0));
      const progress = openState(desk.store).table<object>('cluster-progress');
      progress.set('counters', { ...progress.get('counters'), articles: articles - 1 });
      desk.reopen();
      return desk.add(article('next', bank[0], 1000)).some(({ kind }) => kind === 'closed');
    };
    expect([isClosedAfter(19_000), isClosedAfter(21_000)]).toEqual([false, true]);
  });

  it("takes an archive's undated article to be of its neighbours' time", () => {
    const desk = deskWith({ a: ferry[0] });
    desk.add(article('undated', ferry[1], 10_000, { backfill: true, import: 'old.csv' }));
    expect(desk.groups()).toEqual([['a', 'undated']]);
  });

  it('knows an id for 30 days, and then forgets it', () => {
    const desk = deskWith({ a: ferry[0] });
    passTime(desk, 29 * 24);
    expect(desk.clusterer.add(article('a', ferry[0]))).toBe('repeated');
    for (const day of [32, 33]) passTime(desk, day * 24);
    expect(desk.clusterer.add(article('a', ferry[0]))).toBe('opened');
  });

  it('keeps an imported story and its ids until it is told to forget them', () => {
    const desk = new Desk();
    const imported = article('a', ferry[0], 0, { backfill: true, import: 'old.csv' });
    desk.add(imported);
    for (const day of [10, 100, 102, 104]) passTime(desk, day * 24);
    const storyId = desk.storyOf('a');
    expect(desk.log.find((one) => one.kind === 'closed' && one.storyId === storyId)).not.toHaveProperty(
      'expires',
    );
    expect(desk.clusterer.add(imported)).toBe('repeated');
    desk.clusterer.forget({ kind: 'forget', storyId, articleIds: ['a'], more: false });
    expect(desk.log.at(-1)).toMatchObject({ kind: 'forgotten', storyId });
    expect(desk.clusterer.add(imported)).toBe('opened');
  });

  it('holds no more after eighty days than after forty', () => {
    const desk = new Desk();
    const sizes = Array.from({ length: 80 }, (_, day) => {
      passTime(desk, day * 24);
      for (const n of [0, 1]) desk.add(article(`${day}-${n}`, `${gibberish(`${day}`, 7)} ${n}`, day * 24));
      desk.clusterer.unencoded(100);
      return desk.rows().length;
    });
    expect(sizes[79]).toBe(sizes[39]);
  });
});

describe('edits', () => {
  it('keeps the story and the date, and ignores content that it has seen', () => {
    const desk = deskWith({ a: ferry[0], b: ferry[1] });
    expect(desk.add(article('b', comet[0], 5))).toMatchObject([
      { storyId: desk.storyOf('a'), article: { title: comet[0], published: toTime(START) } },
    ]);
    expect(desk.add(article('b', ferry[1]))).toEqual([]);
  });

  it("never replaces a page's text by a teaser, but takes its new title", () => {
    const desk = new Desk();
    desk.add(article('a', ferry[0], 0, { text: 'The whole page.', textFrom: 'page' }));
    expect(desk.add(article('a', ferry[0], 0, { text: 'A teaser.', textFrom: 'teaser' }))).toEqual([]);
    expect(desk.add(article('a', ferry[1], 0, { text: 'A teaser.', textFrom: 'teaser' }))).toMatchObject([
      { article: { title: ferry[1], text: 'The whole page.', textFrom: 'page' } },
    ]);
  });
});

describe('articles under one id', () => {
  const row = (title: string, source: string, hours = 0) =>
    article('1', title, hours, { source, seen: toTime(START + 500 * HOUR) });
  const titles = (desk: Desk) => Array.from(desk.placed.values(), ({ article }) => article.title);

  it.each([
    ['source', row(bank[0], 'The Ledger')],
    ['date', row(bank[0], 'The Courier', 24)],
  ])('are two if the words are unrelated and the %s differs, however often they come', (_, other) => {
    const desk = new Desk();
    for (const one of [row(ferry[0], 'The Courier'), other, other, row(ferry[0], 'The Courier')])
      desk.add(one);
    expect(titles(desk)).toEqual([ferry[0], bank[0]]);
    expect(desk.placed.get('1')!.article.title).toBe(ferry[0]);
  });

  it('can each be edited, also with a new date', () => {
    const desk = new Desk();
    for (const one of [row(ferry[0], 'A'), row(bank[0], 'B'), row(bank[1], 'B', 1), row(ferry[1], 'A', 2)])
      desk.add(one);
    expect(titles(desk)).toEqual([ferry[1], bank[1]]);
  });

  it('stay known when the first is forgotten', () => {
    const desk = new Desk();
    const [first, second] = [row(ferry[0], 'A'), row(bank[0], 'B')];
    for (const one of [first, second]) desk.add(one);
    desk.clusterer.forget({ kind: 'forget', storyId: desk.storyOf('1'), articleIds: ['1'], more: false });
    expect(desk.clusterer.add(second)).toBe('repeated');
    expect(desk.clusterer.add(first)).toBe('opened');
  });

  it('are one if source and date agree', () => {
    const desk = new Desk();
    for (const title of [ferry[0], bank[0]]) desk.add(row(title, 'The Courier'));
    expect(titles(desk)).toEqual([bank[0]]);
  });

  it('are told apart after the first story has closed, when an edit is a correction', () => {
    const desk = new Desk();
    desk.add(article('1', ferry[0], 0, { source: 'A' }));
    passTime(desk, 80);
    expect(desk.add(article('1', ferry[1], 0, { source: 'A' }))).toMatchObject([
      { kind: 'corrected', storyId: desk.storyOf('1'), article: { title: ferry[1] } },
    ]);
    expect(desk.add(article('1', bank[0], 80, { source: 'B' }))).toMatchObject([
      { reason: { how: 'opened' } },
    ]);
  });
});

describe("an analyst's commands", () => {
  it('merge into the larger story, name every story that it took over, and follow old ids', () => {
    const desk = deskWith({ f0: ferry[0], f1: ferry[1], f2: ferry[2], b: bank[0], c: comet[0] });
    const [large, second, third] = ['f0', 'b', 'c'].map((id) => desk.storyOf(id));
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [third, second] });
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [third, large] });
    expect(desk.log.slice(-4)).toMatchObject([
      { kind: 'merged', storyId: second, into: large },
      { kind: 'absorbed', storyId: large, from: [second, third] },
      { kind: 'article', storyId: large, article: { id: 'b' } },
      { kind: 'article', storyId: large, article: { id: 'c' } },
    ]);
  });

  it('take an article out for good, whatever merges and restarts follow', () => {
    const desk = deskWith({ a: ferry[0], b: ferry[1], c: bank[0] });
    const detach = () =>
      desk.clusterer.applyCommand({ kind: 'detach', storyId: desk.storyOf('b'), articleId: 'b' });
    detach();
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [desk.storyOf('b'), desk.storyOf('c')] });
    detach();
    desk.reopen();
    for (const n of [0, 1, 2, 3]) desk.add(article(`later${n}`, ferry[n % 3]));
    desk.add(article('b', ferry[0]));
    expect(desk.storyOf('b')).not.toBe(desk.storyOf('a'));
  });

  it('are refused with a reason', () => {
    const desk = deskWith({ a: ferry[0], b: bank[0] });
    const storyId = desk.storyOf('a');
    expect(desk.clusterer.applyCommand({ kind: 'detach', storyId, articleId: 'b' })).toMatch(
      /has no article b/,
    );
    expect(desk.clusterer.applyCommand({ kind: 'detach', storyId, articleId: 'a' })).toMatch(/the only one/);
  });
});

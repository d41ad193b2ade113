import { describe, expect, it, vi } from 'vitest';
import { openState } from '../../../stream/state/index.ts';
import { Desk, shippedModel } from '../fixtures/desk.ts';
import { article, gibberish, REPORTS, vectorsFor } from '../fixtures/news.ts';

const window = { sketches: 4, block: 2 };

/** An id's first letter is its event. */
const report = (desk: Desk, id: string, hours = 0) =>
  desk.add(article(id, `${gibberish(id[0], 6)} ${gibberish(id, 1)}`, hours), vectorsFor(id[0], id));

function others(desk: Desk, count: number, hours = 0) {
  const from = desk.placed.size;
  for (let n = from; n < from + count; n++)
    desk.add(article(`${n}`, gibberish(`${n}`, 8), hours), vectorsFor(`${n}`, ''));
}

const closed = (desk: Desk) => desk.log.flatMap((one) => (one.kind === 'closed' ? one.storyId : []));

describe('a story that has no recent sketch', () => {
  it.each([
    ['by meaning', article('b', '渡轮倾覆 数十人获救', 1, { lang: 'zh' }), vectorsFor('ferry', 'b')],
    ['by words', article('b', REPORTS.ferry[1], 1), undefined],
  ])('is found %s, also after a restart', (_, later, vectors) => {
    const desk = new Desk(shippedModel, { window });
    desk.add(article('a', REPORTS.ferry[0]), vectorsFor('ferry', 'a'));
    others(desk, 12);
    desk.reopen();
    desk.add(later, vectors);
    expect(desk.storyOf('b')).toBe(desk.storyOf('a'));
  });

  it('is found under the id that it had before a merge', () => {
    const desk = new Desk({ ...shippedModel, judge: ({ views }) => views.words.best }, { window });
    for (const id of ['a0', 'a1', 'b0']) report(desk, id);
    others(desk, 12);
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [desk.storyOf('a0'), desk.storyOf('b0')] });
    report(desk, 'b1');
    expect(desk.storyOf('b1')).toBe(desk.storyOf('a0'));
  });

  it('is not read at a start', () => {
    const desk = new Desk(shippedModel, { window });
    others(desk, 40);
    desk.reopen();
    const [get, scan] = [vi.spyOn(desk.store, 'get'), vi.spyOn(desk.store, 'scan')];
    desk.reopen();
    const keys = [...get.mock.calls, ...scan.mock.results.flatMap(({ value }) => value)].map(([key]) => key);
    expect(keys.filter((key) => /^cluster-(sketches|open|members)/.test(key))).toHaveLength(2 * 4);
    expect(desk.clusterer.counts).toMatchObject({ open: 40, articles: 40 });
  });

  it('closes in its time, and leaves nothing in the index', () => {
    const desk = new Desk(shippedModel, { window });
    others(desk, 12);
    expect(desk.rows('cluster-earlier/')).toHaveLength(4);
    const before = desk.rows('cluster-earlier/').map(([key]) => key);
    others(desk, 3, 80);
    expect(closed(desk)).toHaveLength(12);
    expect(desk.rows('cluster-earlier/').filter(([key]) => before.includes(key))).toEqual([]);
    for (const table of ['open', 'quiet', 'sketches']) expect(desk.rows(`cluster-${table}/`)).toHaveLength(3);
  });
});

describe('past the limit on open articles', () => {
  const large = (desk: Desk, event: string) => {
    for (let n = 0; n < 5; n++) report(desk, event + n);
  };

  it('the oldest small stories close early, and a large one stays', () => {
    const desk = new Desk(shippedModel, { maxOpenArticles: 10 });
    large(desk, 'a');
    others(desk, 7);
    expect(closed(desk)).toEqual([desk.storyOf('5'), desk.storyOf('6')]);
    expect(desk.log.find(({ kind }) => kind === 'closed')).toMatchObject({ early: true });
    expect(desk.clusterer.counts.articles).toBe(10);
  });

  it('large stories that fill it do not keep a new one from growing', () => {
    const desk = new Desk(shippedModel, { maxOpenArticles: 11 });
    for (const event of 'abc') large(desk, event);
    expect(desk.groups().map(({ length }) => length)).toEqual([5, 5, 5]);
    expect(closed(desk)).toEqual([desk.storyOf('a0')]);
  });

  it('a lower one shrinks the index at once, and closes a few stories with each article', () => {
    const desk = new Desk(shippedModel, { window });
    others(desk, 50);
    desk.options = { window, maxOpenArticles: 6 };
    desk.reopen();
    expect(desk.rows('cluster-earlier/')).toHaveLength(3);
    others(desk, 1);
    expect(closed(desk)).toHaveLength(32);
    others(desk, 1);
    expect(desk.clusterer.counts.articles).toBe(6);
  });
});

it('closes with the next articles the quiet stories that a sweep had to leave', () => {
  const desk = new Desk();
  others(desk, 40);
  const progress = openState(desk.store).table<{ closingTime: number }>('cluster-progress');
  const counters = progress.get('counters')!;
  progress.set('counters', { ...counters, closingTime: 2 * counters.closingTime, isClosing: true });
  desk.reopen();
  others(desk, 1);
  expect(closed(desk)).toHaveLength(32);
  others(desk, 1);
  expect(closed(desk)).toHaveLength(41);
  expect(progress.get('counters')).not.toHaveProperty('isClosing');
});

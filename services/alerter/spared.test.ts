import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

const old = { backfill: true };

async function withDesk(rule: object = {}) {
  const desk = await startReceiver();
  const destinations = { desk: { type: 'webhook', url: desk.url } };
  const newsroom = await Newsroom.of({ alerts: [{ ...rule, to: ['desk'] }], destinations });
  const sent = () => newsroom.jump(0).then(() => desk.posts.splice(0).map(({ body }) => JSON.parse(body)));
  return { newsroom, sent, fired: () => newsroom.timeline.take(topics.alerts) };
}

describe('an alert that backfill fired', () => {
  it('is delivered under its id at the first fresh report, and is on the topic once', async () => {
    const { newsroom, sent, fired } = await withDesk();
    await newsroom.report('s', old, old, old);
    await newsroom.report('s', old);
    await newsroom.restart();
    expect(await sent()).toEqual([]);
    await newsroom.report('s', {});
    await newsroom.report('s', {});
    const events = fired();
    expect(events).toMatchObject([{ data: { backfill: true, publishers: 3 } }]);
    expect(await sent()).toMatchObject([
      { id: events[0]!.id, data: { backfill: false, late: false, publishers: 5 } },
    ]);
  });

  it('waits for a further report, and takes an edit for none', async () => {
    const { newsroom, sent } = await withDesk({ on: 'new-language' });
    await newsroom.report('s', { id: 'first' });
    await newsroom.report('s', { ...old, lang: 'ar' });
    await newsroom.report('s', { id: 'first', title: 'An edited headline' });
    expect(await sent()).toEqual([]);
    await newsroom.report('s', {});
    expect(await sent()).toMatchObject([{ data: { language: 'ar' } }]);
  });

  it('is delivered when its story merges into one with fresh reports', async () => {
    const { newsroom, sent, fired } = await withDesk();
    await newsroom.report('absorbed', old, old, old);
    await newsroom.report('survivor', {});
    await newsroom.merge('absorbed', 'survivor').grow();
    expect(await sent()).toMatchObject([{ id: fired()[0]!.id, subject: 'survivor' }]);
  });

  it('leaves no story with fresh news untold, nor any told twice, whatever merges and kills come', async () => {
    const story = fc.nat(3).map((n) => `s${n}`);
    const flags = { backfill: fc.boolean(), kill: fc.boolean(), endFirst: fc.boolean() };
    const step = fc.record({ story, into: fc.option(story, { freq: 2 }), ...flags });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), async (steps) => {
      const { newsroom, sent, fired } = await withDesk({ minPublishers: 2 });
      const [ended, told, ids] = [new Set<string>(), new Set<string>(), [] as string[]];
      const isOpen = (id: string) => !ended.has(id) && newsroom.articlesOf(id).length > 0;
      for (const { story, into, backfill, kill, endFirst } of steps) {
        if (into && into !== story && isOpen(story) && isOpen(into)) {
          const { end, grow } = newsroom.merge(story, into);
          for (const half of endFirst ? [end, grow] : [grow, end]) await half();
          ended.add(story);
        } else if (!ended.has(story)) await newsroom.report(story, { backfill });
        ids.push(...fired().map(({ id }) => id));
        for (const { id, subject } of await sent()) {
          const articles = newsroom.articlesOf(subject);
          expect(ids.filter((other) => other === id)).toHaveLength(1);
          expect(articles.some(({ backfill }) => !backfill)).toBe(true);
          expect(articles.filter(({ id }) => told.has(id))).toEqual([]);
          for (const { id } of articles) told.add(id);
        }
        if (kill) await newsroom.restart();
      }
      for (const articles of ['s0', 's1', 's2', 's3'].filter(isOpen).map((id) => newsroom.articlesOf(id))) {
        const isNews = articles.length >= 2 && articles.some(({ backfill }) => !backfill);
        expect(articles.some(({ id }) => told.has(id))).toBe(isNews);
      }
    });
    await fc.assert(property, { numRuns: 30 });
  });
});

describe('the state of version 1', () => {
  it('goes on: what was delivered stays so, and what was spared or waiting is delivered', async () => {
    const { newsroom, sent, fired } = await withDesk({ minPublishers: 1 });
    const { store } = newsroom.timeline;
    const put = (key: string, value: unknown) => store.set(key, Buffer.from(JSON.stringify(value)));
    await newsroom.report('spared', old);
    const [event] = fired();
    for (const [key] of store.scan({ from: '', to: '~' }, 100)) store.set(key, null);

    // More than one page of each table, so that every pass has to go on from its cursor.
    const delivered = Array.from({ length: 250 }, (_, n) => `delivered-${n}`);
    for (const id of ['spared', 'survivor', ...delivered]) {
      const report = { title: 'A headline', lang: 'en', publisher: 'p', published: newsroom.timeline.now };
      put(`reports/${id}/${id}-a`, { ...report, id: `${id}-a`, backfill: !delivered.includes(id) });
      put(`fired/${id}`, { marks: ['["new-story"]'] });
    }
    put('fired/absorbed', { mergedInto: 'survivor' });
    const request = { destination: 'desk', event: { ...event, id: 'waiting' } };
    put('outbox/waiting', { ...request, failures: 9 });
    put('!deliver/waiting', { request, due: newsroom.timeline.now + HOUR, lane: 'desk' });

    await newsroom.restart();
    expect(await sent()).toMatchObject([{ id: 'waiting' }]);
    for (const id of ['spared', 'survivor', ...delivered]) await newsroom.report(id, {});
    expect(await sent()).toMatchObject([{ id: event!.id }]);
    expect(fired()).toEqual([]);
  });
});

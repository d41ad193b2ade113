import { describe, expect, it } from 'vitest';
import { partKey, topics } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { Newsroom } from './fixtures/newsroom.ts';

const named = (ids: string, fields = {}) => [...ids].map((id) => ({ id, ...fields }));
const stories = (newsroom: Newsroom) => newsroom.alerts().map(({ storyId }) => storyId);
const old = { backfill: true };

describe.each([
  ['shrink', 'grow'],
  ['grow', 'shrink'],
] as const)('a split that is heard of as %s and then %s', (first, second) => {
  async function move(newsroom: Newsroom, from: string, to: string, ids: string) {
    const halves = newsroom.move(from, to, ...ids);
    await halves[first]();
    await newsroom.restart();
    await halves[second]();
  }

  /** A story that fired for a, b and c, and has grown since. */
  async function grown(rule = {}) {
    const newsroom = await Newsroom.of({ alerts: [rule] });
    await newsroom.report('old', ...named('abc'));
    await newsroom.report('old', ...named('defghi'));
    const [event] = newsroom.timeline.take(topics.alerts);
    return { newsroom, event: event! };
  }

  it.each([
    ['def', ['part']],
    ['de', []],
    ['cde', []],
    ['abc', ['old']],
  ])('and takes %s away alerts for %o', async (ids, alerted) => {
    const { newsroom, event } = await grown();
    await move(newsroom, 'old', 'part', ids);
    await newsroom.report('old', {});
    const events = newsroom.timeline.take(topics.alerts);
    expect(events.map(({ subject }) => subject)).toEqual(alerted);
    expect(events.map(({ id }) => id)).not.toContain(event.id);
  });

  it('alerts no more through a chain of splits, a merge back and another split', async () => {
    const { newsroom } = await grown();
    await move(newsroom, 'old', 'part', 'cdefg');
    await move(newsroom, 'part', 'further', 'efg');
    const { end, grow } = newsroom.merge('further', 'old');
    await grow();
    await end();
    await move(newsroom, 'old', 'again', 'ghi');
    expect(stories(newsroom)).toEqual(['further']);
  });

  it('leaves a part silent after the story that fired has been removed', async () => {
    const { newsroom } = await grown();
    await move(newsroom, 'old', 'part', 'cde');
    await newsroom.timeline.send(topics.storyParts, [partKey('old', 'head'), null]);
    await newsroom.report('part', {});
    expect(stories(newsroom)).toEqual([]);
    await newsroom.timeline.send(topics.storyParts, [partKey('part', 'head'), null]);
    const keys = newsroom.timeline.store.scan({ from: '', to: '~' }, 100).map(([key]) => key);
    expect(keys).toEqual(['!format/state', 'clock/latest']);
  });

  it('makes no surge of articles that came over hours', async () => {
    const newsroom = await Newsroom.of({ alerts: [{ on: 'surge', minPublishers: 3, within: '1h' }] });
    await newsroom.report('old', ...[...'abcd'].map((id, n) => ({ id, ...newsroom.dated(8 - 2 * n) })));
    await move(newsroom, 'old', 'part', 'bcd');
    expect(stories(newsroom)).toEqual([]);
  });

  it('does not tell a language again when its first article leaves, but for the story that it is new to', async () => {
    const newsroom = await Newsroom.of({ alerts: [{ on: 'new-language' }] });
    await newsroom.report('other', {});
    await newsroom.report('old', {}, ...named('a', { lang: 'fr' }));
    await newsroom.report('old', { lang: 'fr' });
    await move(newsroom, 'old', 'other', 'a');
    expect(stories(newsroom)).toEqual(['old', 'other']);
  });

  it.each([
    ['a', ['other']],
    ['ad', ['other']],
    ['ab', []],
  ])(
    'leaves a story that %s has moved into its own alert, unless that is most of the causes',
    async (ids, alerted) => {
      const { newsroom } = await grown();
      await newsroom.report('other', {});
      await move(newsroom, 'old', 'other', ids);
      for (const id of ['other', 'old', 'other']) await newsroom.report(id, {});
      expect(stories(newsroom)).toEqual(alerted);
    },
  );

  it('carries nothing with a stray through a later merge', async () => {
    const { newsroom } = await grown();
    for (const id of ['other', 'survivor']) await newsroom.report(id, {});
    await move(newsroom, 'old', 'other', 'a');
    await newsroom.merge('other', 'survivor').grow();
    expect(stories(newsroom)).toEqual(['survivor']);
  });

  it('alerts for the story that grows from an article that was taken out, but not again for an undone merge', async () => {
    const { newsroom } = await grown();
    const takenOut = (ids: string) => named(ids, { reason: { how: 'moved', from: 'old' } });
    await newsroom.report('own', ...takenOut('a'));
    await newsroom.report('own', {}, {});
    await newsroom.report('undone', ...takenOut('bc'), {}, {}, {});
    expect(stories(newsroom)).toEqual(['own']);
  });

  it('calls no language new beside one that has left', async () => {
    const newsroom = await Newsroom.of({ alerts: [{ on: 'new-language', minPublishers: 3 }] });
    await newsroom.report('old', ...named('a'), { lang: 'fr' });
    await move(newsroom, 'old', 'part', 'a');
    await newsroom.report('old', { lang: 'fr' }, { lang: 'fr' });
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.report('old', { lang: 'ar' });
    expect(newsroom.alerts()).toMatchObject([
      { reason: 'Now reported in Arabic; it was first seen in French.' },
    ]);
  });

  async function withDesk(rule = {}) {
    const desk = await startReceiver();
    const destinations = { desk: { type: 'webhook', url: desk.url } };
    const newsroom = await Newsroom.of({ alerts: [{ ...rule, to: ['desk'] }], destinations });
    return {
      newsroom,
      sent: () => newsroom.jump(0).then(() => desk.posts.splice(0).map(({ body }) => JSON.parse(body))),
    };
  }

  it('delivers what backfill fired once, for the part that first gets a fresh report', async () => {
    const { newsroom, sent } = await withDesk();
    await newsroom.report('old', ...named('abcdef', old));
    await move(newsroom, 'old', 'part', 'def');
    expect(await sent()).toEqual([]);
    await newsroom.report('part', {});
    await newsroom.report('old', {});
    const events = newsroom.timeline.take(topics.alerts);
    expect(events).toHaveLength(1);
    expect(await sent()).toMatchObject([{ id: events[0]!.id, subject: 'part' }]);
  });

  it('takes a fresh article that moves with the backfill for no further report', async () => {
    const { newsroom, sent } = await withDesk({ on: 'new-language' });
    await newsroom.report('old', ...named('ab'), ...named('c', { ...old, lang: 'ar' }));
    await move(newsroom, 'old', 'part', 'bc');
    await move(newsroom, 'part', 'old', 'c');
    expect(await sent()).toEqual([]);
    await newsroom.report('old', {});
    expect(await sent()).toMatchObject([{ data: { language: 'ar' } }]);
  });

  it('takes all that a story had in version 1 for the causes of its alerts', async () => {
    const newsroom = await Newsroom.of({});
    const { store } = newsroom.timeline;
    await newsroom.report('old', ...named('abcd'));
    const [event] = newsroom.timeline.take(topics.alerts);
    for (const [key] of store.scan({ from: '', to: '~' }, 100))
      if (!key.startsWith('reports/')) store.set(key, null);
    for (const id of ['old', 'closed'])
      store.set(`fired/${id}`, Buffer.from(JSON.stringify({ marks: ['["new-story"]'] })));
    await newsroom.restart();
    await newsroom.revise('closed', { status: 'closed' }, named('xyz'));
    await newsroom.report('old', ...named('efg'));
    await move(newsroom, 'old', 'part', 'bcd');
    expect(stories(newsroom)).toEqual([]);
    await move(newsroom, 'old', 'part', 'a');
    const events = newsroom.timeline.take(topics.alerts);
    expect(events).toMatchObject([{ subject: 'old' }]);
    expect(events[0]!.id).not.toBe(event!.id);
  });
});

it('is silent for a survivor that has yet to get the articles that fired, until they turn out to have left', async () => {
  const newsroom = await Newsroom.of({});
  await newsroom.report('absorbed', ...named('abc'));
  await newsroom.report('survivor', {}, {});
  await newsroom.revise('survivor', { mergedFrom: ['absorbed'] }, [{}]);
  expect(stories(newsroom)).toEqual(['absorbed']);
  await newsroom.timeline.send(
    topics.storyParts,
    ...[...'abc'].map((id): any => [partKey('survivor', 'article', id), null]),
  );
  await newsroom.revise('survivor', { mergedFrom: ['absorbed'] });
  expect(stories(newsroom)).toEqual(['survivor']);
});

it('fires once where the old story, heard of late, fires for articles that a part has already', async () => {
  const newsroom = await Newsroom.of({});
  await newsroom.report('part', ...named('ab'));
  await newsroom.report('old', ...named('abc'));
  await newsroom.report('part', {});
  expect(stories(newsroom)).toEqual(['old']);
});

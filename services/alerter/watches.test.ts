import { describe, expect, it } from 'vitest';
import { nameKey, partKey, topics } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { Newsroom } from './fixtures/newsroom.ts';

const ferry = { title: 'Ferry sinks off Tavora' };
const fired = (newsroom: Newsroom) => newsroom.alerts().map(({ rule, storyId }) => `${rule} ${storyId}`);
const withoutRules = () => Newsroom.of({ alerts: [] });
const about = (fields: object) => ({
  about: { topic: 'disaster', routine: false, countries: [], entities: [], ...fields },
});

describe('a watch', () => {
  it('alerts once at its third publisher, says why, and ends when it is removed', async () => {
    const newsroom = await withoutRules();
    await newsroom.watch('Ferries', 'ferry -topic:sport');
    await newsroom.report('s', ferry, {});
    await newsroom.report('other', {}, {}, {});
    await newsroom.restart();
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.report('s', {});
    await newsroom.report('s', {});
    expect(newsroom.alerts()).toMatchObject([
      {
        rule: 'Ferries',
        watch: true,
        matched: 'ferry',
        reason: expect.stringMatching(/^Reported by 3 .* Matched: ferry\.$/),
      },
    ]);
    await newsroom.watch('Ferries');
    await newsroom.report('t', ferry, {}, {});
    expect(newsroom.alerts()).toEqual([]);
  });

  it('is silent for what matched before it, even below the bar, but not for an old story that matches later', async () => {
    const newsroom = await withoutRules();
    await newsroom.report('large', ferry, {}, {});
    await newsroom.report('small', ferry);
    await newsroom.revise('placed', about({ countries: ['PT'] }), [{}]);
    await newsroom.report('later', {}, {}, {});
    await newsroom.watch('w', 'ferry OR place:PT');
    await newsroom.restart();
    for (const id of ['large', 'small', 'placed', 'later']) await newsroom.report(id, ferry, {});
    expect(fired(newsroom)).toEqual(['w later']);
  });

  it.each([
    ['old', 'new', 'end', 'grow'],
    ['old', 'new', 'grow', 'end'],
    ['new', 'old', 'end', 'grow'],
    ['new', 'old', 'grow', 'end'],
  ] as const)(
    'is silent when %s merges into %s, heard of as %s and %s',
    async (absorbed, survivor, first, second) => {
      const newsroom = await withoutRules();
      await newsroom.report('old', ferry);
      await newsroom.watch('w', 'ferry');
      await newsroom.report('new', ferry, ferry);
      const merge = newsroom.merge(absorbed, survivor);
      await merge[first]();
      await merge[second]();
      await newsroom.report(survivor, ferry);
      expect(fired(newsroom)).toEqual([]);
    },
  );

  it.each([
    ['shrink', 'grow'],
    ['grow', 'shrink'],
  ] as const)(
    'alerts for a part of an old match only if it is all new, heard of as %s and %s',
    async (first, second) => {
      const newsroom = await withoutRules();
      const named = (ids: string) => [...ids].map((id) => ({ ...ferry, id }));
      await newsroom.report('old', ...named('abcdef'));
      await newsroom.watch('w', 'ferry');
      for (const [part, ids] of [
        ['early', 'abc'],
        ['late', 'xyz'],
      ] as const) {
        if (part === 'late') await newsroom.report('old', ...named(ids));
        const halves = newsroom.move('old', part, ...ids);
        await halves[first]();
        await halves[second]();
      }
      expect(fired(newsroom)).toEqual(['w late']);
    },
  );

  it('takes a backlog from before it for old', async () => {
    const newsroom = await withoutRules();
    const before = newsroom.timeline.now;
    await newsroom.watch('w', 'ferry');
    const handled = newsroom.timeline.now;
    newsroom.timeline.writtenAt = before;
    await newsroom.report('s', ferry, {}, {});
    newsroom.timeline.writtenAt = handled;
    await newsroom.report('s', ferry);
    await newsroom.report('t', ferry, {}, {});
    expect(fired(newsroom)).toEqual(['w t']);
  });

  it('misses no story that began between its saving and its arrival', async () => {
    const newsroom = await withoutRules();
    const saved = newsroom.timeline.now - 1000;
    await newsroom.report('s', ferry, {});
    await newsroom.watch('w', 'ferry', {}, saved);
    await newsroom.report('s', {});
    expect(fired(newsroom)).toEqual(['w s']);
  });

  it('begins anew with another query, and not with another bar', async () => {
    const newsroom = await withoutRules();
    const saved = newsroom.timeline.now;
    await newsroom.watch('w', 'ferry', {}, saved);
    await newsroom.report('s', ferry);
    await newsroom.report('bridge', { title: 'Bridge opens' });
    await newsroom.watch('w', 'ferry', { minPublishers: 2 }, saved);
    await newsroom.report('s', {});
    await newsroom.watch('w', 'ferry OR bridge');
    for (const id of ['s', 'bridge']) await newsroom.report(id, {}, {});
    expect(fired(newsroom)).toEqual(['w s']);
  });

  it('is silent for a story of an earlier release, of which no head was kept', async () => {
    const newsroom = await withoutRules();
    await newsroom.report('s', {});
    newsroom.timeline.store.set('heads/s', null);
    await newsroom.restart();
    await newsroom.watch('w', 'place:PT');
    await newsroom.revise('s', about({ countries: ['PT'] }), [{}, {}]);
    expect(fired(newsroom)).toEqual([]);
  });

  it('fires beside a rule of its name, and leaves nothing of a removed story', async () => {
    const newsroom = await Newsroom.of({});
    await newsroom.watch('new-story', 'ferry');
    await newsroom.report('s', ferry, {}, {});
    expect(new Set(newsroom.timeline.take(topics.alerts).map(({ id }) => id)).size).toBe(2);
    await newsroom.timeline.send(topics.storyParts, [partKey('s', 'head'), null]);
    const tables = newsroom.timeline.store.scan({ from: '', to: '~' }, 100).map(([key]) => key.split('/')[0]);
    expect(tables.sort()).toEqual(['!format', 'clock', 'desk', 'desk-serial']);
  });

  it('names an unknown destination in health, and keeps its alerts until that is configured', async () => {
    const [newsroom, desk] = [await withoutRules(), await startReceiver()];
    await newsroom.watch('w', 'ferry', { to: ['desk'] });
    expect(newsroom.stage.problems!()).toEqual([
      expect.stringMatching(/^the watch w alerts to desk, which the configuration lacks/),
    ]);
    await newsroom.report('s', ferry, {}, {});
    await newsroom.jump(0);
    await newsroom.restart({ alerts: [], destinations: { desk: { type: 'webhook', url: desk.url } } });
    await newsroom.jump(0);
    expect([fired(newsroom), desk.posts.length, newsroom.stage.problems!()]).toEqual([['w s'], 1, []]);
  });

  it("follows a user's correction of a name, across a restart", async () => {
    const newsroom = await withoutRules();
    const nato = about({ entities: [{ id: 'nato', name: 'NATO', spellings: ['NATO'] }] });
    await newsroom.watch('w', 'Atlantic Pact');
    await newsroom.revise('before', nato, [{}, {}, {}]);
    const correction = { id: 'nato', name: 'NATO', spellings: ['Atlantic Pact'], not: [] };
    await newsroom.timeline.send(topics.desk, [nameKey('nato'), { kind: 'name', ...correction }]);
    await newsroom.revise('after', nato, [{}, {}, {}]);
    await newsroom.restart();
    await newsroom.revise('restarted', nato, [{}, {}, {}]);
    expect(fired(newsroom)).toEqual(['w after', 'w restarted']);
  });

  it('stops no other if its query cannot be read', async () => {
    const newsroom = await withoutRules();
    await newsroom.watch('bad', '"ferry');
    await newsroom.watch('good', 'ferry');
    await newsroom.report('s', ferry, {}, {});
    expect(fired(newsroom)).toEqual(['good s']);
    expect(newsroom.stage.problems!()).toEqual([
      expect.stringMatching(/^the watch bad does not alert: .*quotation mark/),
    ]);
  });
});

it('holds a rule to its query and its filters together', async () => {
  const newsroom = await Newsroom.of({
    alerts: [{ minPublishers: 1, query: 'place:PT OR bridge', languages: ['fr'] }],
  });
  await newsroom.revise('s', about({ countries: ['PT'] }), [{ lang: 'fr' }]);
  await newsroom.revise('english', about({ countries: ['PT'] }), [{}]);
  await newsroom.report('elsewhere', { lang: 'fr' });
  expect(newsroom.alerts()).toMatchObject([{ storyId: 's', matched: 'place:PT, lang:fr' }]);
  await expect(Newsroom.of({ alerts: [{ query: 'topic:sprot' }] })).rejects.toThrow(
    /topic:sprot; expected one of/,
  );
});

it('leaves routine stories to the rules and watches that ask for them', async () => {
  const newsroom = await Newsroom.of({
    alerts: [
      {},
      { on: 'new-language' },
      { name: 'all', routine: true },
      { name: 'only', query: 'is:routine' },
    ],
  });
  await newsroom.watch('plain', 'headline');
  await newsroom.watch('asks', 'headline is:routine');
  await newsroom.revise('s', about({ routine: true }), [{}, {}, { lang: 'fr' }]);
  expect(fired(newsroom)).toEqual(['all s', 'only s', 'asks s']);
});

it.each([
  { of: 'topic', value: 'disaster' },
  { of: 'outlet', value: 'the ledger' },
] as const)('is silent for a muted $of, in rules and watches, until the mute is lifted', async (mute) => {
  const newsroom = await Newsroom.of({});
  const article = { ...ferry, source: 'The Ledger' };
  await newsroom.watch('w', 'ferry');
  await newsroom.mute(mute);
  await newsroom.restart();
  await newsroom.revise('s', about({}), [article, article, article]);
  expect(fired(newsroom)).toEqual([]);
  await newsroom.mute(mute, false);
  await newsroom.revise('s', about({}), [article]);
  expect(fired(newsroom)).toEqual(['new-story s', 'w s']);
});

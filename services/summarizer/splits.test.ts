import { expect, it } from 'vitest';
import { partKey, topics } from '../../libs/events/index.ts';
import { assigned, decided, regrouped } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';

const SPLIT = decided('part', { kind: 'split', from: 'old' });

it('publishes a part whole, though a batch and a kill cut it, and names its origin in every revision', async () => {
  const { send, timeline, revisions, whole } = await openDesk();
  await send(...['a', 'b', 'c', 'd', 'e'].map((id) => assigned('old', id)));
  await timeline.wait(60_000);
  revisions();
  await send(SPLIT);
  await send(...regrouped('old', 'part', 'd'));
  await timeline.restart();
  await send(...regrouped('old', 'part', 'e'));
  await timeline.wait(60_000);
  await send(assigned('part', 'f'));
  await timeline.drain();
  const all = revisions();
  expect(all.filter(({ id }) => id === 'part')).toMatchObject([
    { revision: 1, splitFrom: 'old', changes: { articlesAdded: ['d', 'e'] } },
    { revision: 2, splitFrom: 'old' },
  ]);
  expect(all.flatMap(({ changes }) => changes.articlesRemoved)).toEqual(['d', 'e']);
  expect(whole('old')!.splitFrom).toBeUndefined();
  expect(whole('part')!.articles[0]!.reason).toEqual({ how: 'regrouped', from: 'old' });
});

it('encodes and translates nothing again for the articles that move', async () => {
  const asked: string[] = [];
  const translate = async ({ text }: { text: string }) => asked.push(text) && text.toUpperCase();
  const translator: any = { translate, close() {} };
  const { send, timeline, encoder, whole } = await openDesk({}, { translator });
  const moving = {
    fr: {
      lang: 'fr',
      title: 'Un ferry échoué à Vesna',
      text: 'Deux remorqueurs sont attendus à Vesna avant la marée.',
    },
    es: {
      lang: 'es',
      title: 'El barco encalló en Vesna',
      text: 'El barco llevaba 212 personas desde Orlo hasta Vesna.',
    },
  };
  await send(...Object.entries(moving).map(([id, details]) => assigned('old', id, details)));
  await timeline.drain();
  const before = [encoder.texts.length, asked.length];
  expect(before).not.toContain(0);
  await send(
    SPLIT,
    ...Object.entries(moving).flatMap(([id, details]) => regrouped('old', 'part', id, details)),
  );
  await timeline.drain();
  expect([encoder.texts.length, asked.length]).toEqual(before);
  expect(whole('part')).toMatchObject({
    revision: 1,
    title: { en: { translations: { en: expect.any(String) } } },
  });
});

it('tells only story-parts of an article that came and left between two revisions', async () => {
  const { send, timeline, revisions } = await openDesk();
  await send(assigned('s', 'a'));
  await send(assigned('s', 'b'), ...regrouped('s', 't', 'b'));
  await timeline.drain();
  await send(assigned('s', 'c'));
  await timeline.drain();
  expect(
    revisions()
      .filter(({ id }) => id === 's')
      .map(({ changes }) => changes),
  ).toMatchObject([{ articlesAdded: ['a'] }, { articlesAdded: ['c'], articlesRemoved: [] }]);
  const records = timeline
    .takeRecords(topics.storyParts)
    .filter(({ key }) => key === partKey('s', 'article', 'b'));
  expect(records.map(({ value }) => value)).toEqual([null]);
});

it('creates a part before it ends it', async () => {
  const { send, timeline } = await openDesk();
  await send(SPLIT, assigned('part', 'a'), decided('part', { kind: 'closed' }));
  expect(timeline.take(topics.summaries).map(({ type }) => type)).toEqual([
    'crosswire.story.created',
    'crosswire.story.closed',
  ]);
});

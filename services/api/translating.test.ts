import { expect, it } from 'vitest';
import { partKey, topics } from '../../libs/events/index.ts';
import { type Translator, Untranslatable } from '../../libs/models/translators/index.ts';
import { temporaryFolder } from '../../test/support/folders.ts';
import { quoteOf, type StoryWriter } from '../../test/support/stories.ts';
import { eventually, serve, serveWith } from './fixtures/served.ts';

const SHIP = { id: 'ship', lang: 'es', title: 'El barco dejó el puerto' };
const STORM = { id: 'storm', lang: 'es', title: 'Una tormenta cerró el puerto' };
const LEAD = 'El capitán pidió ayuda.';
const EVIDENCE = 'Hay 212 pasajeros.';
const ENGLISH: Record<string, string> = {
  [SHIP.title]: 'The ship left the port',
  [STORM.title]: 'A storm closed the port',
  [LEAD]: 'The captain requested help.',
  [EVIDENCE]: 'There are 212 passengers.',
};

function dictionary(isReady: Promise<unknown> = Promise.resolve()) {
  const asked: string[] = [];
  const translator: Translator = {
    async translate({ text }) {
      asked.push(text);
      await isReady;
      return ENGLISH[text] ?? Promise.reject(new Untranslatable('it is not in the dictionary'));
    },
    close() {},
  };
  return { translator, asked };
}

function writeClosed(writer: StoryWriter) {
  const evidence = [quoteOf(STORM), { ...quoteOf(SHIP), text: EVIDENCE }, { ...quoteOf(SHIP), text: 'Zzz' }];
  return writer.write('s', [SHIP, STORM], {
    status: 'closed',
    summary: { en: [{ ...quoteOf(SHIP), text: LEAD }] },
    claims: [{ id: 'c', status: 'unsure', languages: ['es'], absentFrom: [], evidence }],
  });
}

it('translates a closed story when it is opened, once, and keeps that for search and across a restart', async () => {
  const { translator, asked } = dictionary();
  const folder = temporaryFolder();
  const first = await serveWith(writeClosed, { translator, folder });
  expect(await first.ids('q=passengers&by=words')).toEqual([]);
  const story = await first.get('stories/s');
  expect(story.title.en).toMatchObject({ text: SHIP.title, translations: { en: ENGLISH[SHIP.title] } });
  expect(story.claims[0].evidence.map(({ translations }: any) => translations?.en)).toEqual([
    ENGLISH[STORM.title],
    ENGLISH[EVIDENCE],
    undefined,
  ]);
  expect(story.articles.map(({ translations }: any) => translations.en).sort()).toEqual([
    ENGLISH[STORM.title],
    ENGLISH[SHIP.title],
  ]);
  expect(await first.get('stories/s')).toEqual(story);
  expect([asked, story.translating]).toEqual([[SHIP.title, LEAD, STORM.title, EVIDENCE, 'Zzz'], undefined]);
  first.close();

  const second = await serve({ store: first.store, folder });
  expect(await second.ids('q=passengers&by=words')).toEqual(['s']);
  expect(await second.get('stories/s')).toEqual(story);
});

it.each([
  '/api/v1/stories',
  '/api/v1/alerts',
  '/feed.atom',
  '/api/v1/export?format=csv',
  '/api/v1/stories/s/export',
])('gives the title in both languages at %s', async (path) => {
  const fill = (writer: StoryWriter) => writeClosed(writer).then(() => writer.alert('s', 'new-story'));
  const { request } = await serveWith(fill, dictionary());
  const text = await (await request(path)).text();
  for (const part of [SHIP.title, ENGLISH[SHIP.title]]) expect(text).toContain(part);
});

it('answers without a slow translation, and says that it is on its way', async () => {
  let finish = () => {};
  const { translator, asked } = dictionary(new Promise<void>((resolve) => (finish = resolve)));
  const { get } = await serveWith(writeClosed, { translator });
  for (const _ of [1, 2])
    expect(await get('stories')).toMatchObject({ translating: true, items: [{ id: 's' }] });
  finish();
  await eventually(async () => (await get('stories')).translating).toBeUndefined();
  expect((await get('stories')).items[0].summary.en[0].translations).toEqual({ en: ENGLISH[LEAD] });
  expect(asked).toEqual([SHIP.title, LEAD]);
});

it('finds nothing by the translation of an article that has left, or of a story that is gone', async () => {
  const { get, ids, runtime, writer } = await serveWith(
    (each) => each.write('s', [SHIP, STORM]),
    dictionary(),
  );
  await get('stories/s');
  expect(await ids('q=storm&by=words')).toEqual(['s']);
  await runtime.publish(topics.storyParts, [{ key: partKey('s', 'article', STORM.id), value: null }]);
  await eventually(() => ids('q=storm&by=words')).toEqual([]);
  await get('stories/s');
  await writer.expire('s');
  await eventually(() => ids()).toEqual([]);
  await writer.write('s', [], { title: { en: quoteOf(STORM) }, summary: { en: [quoteOf(STORM)] } });
  await eventually(() => ids('q=tormenta&by=words')).toEqual(['s']);
  expect(await ids('q=ship&by=words')).toEqual([]);
});

it("refuses a reader's language that is not set", async () => {
  const { get } = await serveWith(writeClosed, dictionary());
  expect(await get('stories/s?reader=de')).toEqual({
    error: 'the language to read in: expected one of en',
    fields: { reader: 'expected one of en' },
  });
});

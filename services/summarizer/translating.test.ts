import { expect, it } from 'vitest';
import { Untranslatable } from '../../libs/models/translators/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { describeWithApertium } from '../../test/support/apertium.ts';
import { assigned, decided } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';

const TITLE = 'El barco llegó a Vesna';
const LEAD = 'El barco con 212 personas llegó a Vesna por la noche.';
const SPANISH = { lang: 'es', title: TITLE, text: `${LEAD}\nCompartir` };

/** A desk whose translator writes in capitals, once `server.answer` lets it. */
async function translatingDesk() {
  const asked: string[] = [];
  const server = { answer: async () => {} };
  const translator = {
    concurrency: 1,
    async translate(texts: readonly string[]) {
      asked.push(...texts);
      await server.answer();
      return texts.map((text) => text.toUpperCase());
    },
  };
  return { ...(await openDesk({ languages: ['en', 'es'] }, { translator })), asked, server };
}

it('translates what is shown and nothing else, once, in a new revision', async () => {
  const { send, timeline, revisions, asked } = await translatingDesk();
  await send(assigned('s', 'a', SPANISH));
  await timeline.drain();
  const [first, second] = revisions();
  expect(first.title.en.translations).toBeUndefined();
  expect(second.title.en).toMatchObject({
    text: TITLE,
    lang: 'es',
    translations: { en: TITLE.toUpperCase() },
  });
  expect(second.summary.en).toMatchObject([{ text: LEAD, translations: { en: LEAD.toUpperCase() } }]);
  expect(second.title.es.translations).toBeUndefined();
  await timeline.restart();
  await send(assigned('s', 'b', SPANISH));
  await timeline.drain();
  expect(asked).toEqual([TITLE, LEAD]);
});

it("translates the representative of a claim that the reader's language lacks", async () => {
  const { send, timeline, revisions, whole } = await translatingDesk();
  await send(assigned('s', 'a'), ...['es', 'pt'].map((lang) => assigned('s', lang, { lang, title: TITLE })));
  await timeline.drain();
  const claim = revisions()
    .at(-1)!
    .claims.find(({ status }) => status === 'shared')!;
  expect(claim.evidence.map(({ translations }) => translations)).toEqual([
    { en: TITLE.toUpperCase() },
    undefined,
  ]);
  expect(whole('s')?.claims).toContainEqual(claim);
});

it('publishes on time while the server hangs', async () => {
  const { send, timeline, revisions, server } = await translatingDesk();
  server.answer = () => new Promise(() => {});
  await send(assigned('s', 'a', SPANISH));
  await send(assigned('s', 'b', SPANISH), assigned('t', 'c', SPANISH));
  await timeline.wait(5000);
  expect(revisions().map(({ id, revision }) => `${id}.${revision}`)).toEqual(['s.1', 't.1', 's.2']);
});

it('drains and closes stories while the server is down, and translates when it is back', async () => {
  const { send, timeline, revisions, server } = await translatingDesk();
  server.answer = () => Promise.reject(new Failure('down'));
  await send(assigned('s', 'a', SPANISH), assigned('t', 'b', SPANISH), decided('t', { kind: 'closed' }));
  await timeline.drain();
  expect(revisions().map(({ id, status }) => `${id} ${status}`)).toEqual(['s open', 't open', 't closed']);
  server.answer = async () => {};
  await timeline.wait(60_000);
  await timeline.drain();
  expect(revisions()).toMatchObject([
    { id: 's', title: { en: { translations: { en: TITLE.toUpperCase() } } } },
  ]);
});

it('does not ask again for what was refused', async () => {
  const { send, timeline, revisions, server, asked } = await translatingDesk();
  server.answer = () => Promise.reject(new Untranslatable('no such pair'));
  await send(assigned('s', 'a', SPANISH));
  await timeline.drain();
  await timeline.wait(3_600_000);
  await timeline.drain();
  expect([asked.length, revisions().length]).toEqual([2, 1]);
});

describeWithApertium('with a real server', (server) => {
  it('translates a replayed story before it closes', async () => {
    const translator = { type: 'apertium', url: server.url, timeout: '100s' };
    const { send, timeline, revisions } = await openDesk({ translator });
    await send(assigned('s', 'a', SPANISH), decided('s', { kind: 'closed' }));
    await timeline.drain();
    expect(revisions().at(-1)).toMatchObject({
      status: 'closed',
      summary: { en: [{ text: LEAD, translations: { en: expect.stringMatching(/with 212 people/) } }] },
    });
  });
});

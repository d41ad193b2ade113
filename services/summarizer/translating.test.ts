import { expect, it, vi } from 'vitest';
import { type Translator, Untranslatable } from '../../libs/models/translators/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { describeWithApertium } from '../../test/support/apertium.ts';
import { assigned, decided } from '../../test/support/assignments.ts';
import { translatorWith } from '../../test/support/translator.ts';
import { openDesk } from './fixtures/desk.ts';

const TITLE = 'El barco llegó a Vesna';
const LEAD = 'El barco con 212 personas llegó a Vesna por la noche.';
const SPANISH = { lang: 'es', title: TITLE, text: `${LEAD}\nCompartir` };

/** A desk whose translator writes in capitals, once `server.answer` lets it. */
async function translatingDesk(others = {}) {
  const asked: string[] = [];
  const requests: any[] = [];
  const server = { answer: async (_text: string) => {} };
  const translator: Translator = {
    async translate({ text }, request) {
      asked.push(text);
      requests.push({ text, ...request });
      await server.answer(text);
      return text.toUpperCase();
    },
    close() {},
  };
  return {
    ...(await openDesk({ languages: ['en', 'es'] }, { translator, ...others })),
    asked,
    requests,
    server,
  };
}

const never = () => new Promise<void>(() => {});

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

it('publishes an article at once after a revision that had only translations', async () => {
  const { send, timeline, revisions } = await translatingDesk();
  await send(assigned('s', 'a', SPANISH));
  await timeline.wait(5000);
  expect(revisions().at(-1).title.en.translations).toBeDefined();
  await send(assigned('s', 'b', SPANISH));
  expect(revisions()).toMatchObject([{ changes: { articlesAdded: ['b'] } }]);
});

it('takes no flood of failed translations for a backlog of articles', async () => {
  const { send, timeline, revisions, server, asked } = await translatingDesk();
  server.answer = () => Promise.reject(new Failure('no model'));
  await send(...Array.from({ length: 40 }, (_, at) => assigned(`s${at}`, `a${at}`, SPANISH)));
  asked.length = 0;
  await timeline.wait(61_000);
  expect([asked.length >= 80, revisions().length]).toEqual([true, 40]);
  await send(assigned('s0', 'b', SPANISH));
  expect(revisions()).toMatchObject([{ changes: { articlesAdded: ['b'] } }]);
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

it('asks for titles first, and ranks a story anew as it grows', async () => {
  const { send, timeline, requests, server } = await translatingDesk();
  server.answer = never;
  await send(assigned('s', 'a', SPANISH));
  await send(assigned('s', 'b', SPANISH));
  await timeline.wait(5000);
  expect(requests.map(({ text, urgency }) => [text, urgency])).toEqual(
    [0, 1].flatMap(() => [
      [TITLE, 'title'],
      [LEAD, 'quote'],
    ]),
  );
  expect(requests[2].rank).toBeGreaterThan(requests[0].rank);
  expect([requests[0].signal.aborted, requests[2].signal.aborted]).toEqual([true, false]);
});

it('publishes a title whose summary is slow in coming, and asks for that again', async () => {
  const { send, timeline, whole, server, asked } = await translatingDesk();
  server.answer = async (text) => (text === TITLE ? undefined : never());
  await send(assigned('s', 'a', SPANISH));
  await vi.waitFor(async () => {
    await timeline.wait(5000);
    expect(whole('s')?.title.en?.translations).toEqual({ en: TITLE.toUpperCase() });
  }, 60_000);
  expect(asked).toEqual([TITLE, LEAD, LEAD]);
});

it('keeps what came while another model cannot be had, and makes no revision of a failure', async () => {
  const { send, timeline, revisions, server, asked } = await translatingDesk();
  server.answer = async (text) => (text === LEAD ? undefined : Promise.reject(new Failure('no model')));
  await send(assigned('s', 'a', SPANISH));
  await timeline.drain();
  expect(revisions().at(-1).summary.en[0].translations).toEqual({ en: LEAD.toUpperCase() });
  await timeline.wait(60_000);
  await timeline.drain();
  expect([asked, revisions()]).toEqual([[TITLE, LEAD, TITLE], []]);
});

it('closes a story of a live monitor at once, however long translations take', async () => {
  const { send, revisions, server } = await translatingDesk({ endsTranslated: false });
  server.answer = never;
  await send(assigned('s', 'a', SPANISH));
  await send(decided('s', { kind: 'closed' }));
  expect(revisions().map(({ status }) => status)).toEqual(['open', 'closed']);
});

describeWithApertium('with a real server', (server) => {
  it('translates a replayed story before it closes', async () => {
    const { translator } = translatorWith({ type: 'apertium', url: server.url, timeout: '100s' });
    const { send, timeline, revisions } = await openDesk({}, { translator });
    await send(assigned('s', 'a', SPANISH), decided('s', { kind: 'closed' }));
    await timeline.drain();
    expect(revisions().at(-1)).toMatchObject({
      status: 'closed',
      summary: { en: [{ text: LEAD, translations: { en: expect.stringMatching(/with 212 people/) } }] },
    });
  });
});

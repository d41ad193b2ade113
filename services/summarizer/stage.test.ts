import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_EVENT_BYTES, topics } from '../../libs/events/index.ts';
import { formatParameters, shippedParameters } from '../../libs/news/parameters/index.ts';
import { Reviser } from '../../libs/news/revisions/index.ts';
import { assigned, decided } from '../../test/support/assignments.ts';
import { temporaryFolder } from '../../test/support/folders.ts';
import { openDesk } from './fixtures/desk.ts';

const AGROUND = 'A ferry carrying 212 passengers ran aground off Vesna on Tuesday morning.';
const TUGS = 'Two tugs from Port Orlo are expected to reach the ship before the evening tide.';
const FRENCH = {
  lang: 'fr',
  title: 'Un ferry échoué au large de Vesna',
  text: 'Un ferry avec 212 passagers est échoué à Vesna.',
};
const day = (n: number) => new Date(Date.UTC(2030, 0, n, 12)).toISOString();

describe('revisions', () => {
  it('publishes a story from its first article, at once, with the head last', async () => {
    const { send, timeline } = await openDesk({ languages: ['en', 'fr'] });
    await send(assigned('s', 'a', { title: 'Ferry aground', text: AGROUND }));
    const quote = {
      text: AGROUND,
      lang: 'en',
      articleId: 'a',
      source: 'Outlet a',
      url: 'https://example.org/a',
    };
    expect(timeline.take(topics.summaries)).toMatchObject([
      {
        id: 's.1',
        type: 'crosswire.story.created',
        subject: 's',
        data: {
          title: { en: { text: 'Ferry aground' }, fr: { text: 'Ferry aground', lang: 'en' } },
          summary: { en: [quote], fr: [quote] },
          coverage: { en: { articles: 1, publishers: 1, fullTexts: 0 } },
          changes: { articlesAdded: ['a'], languagesJoined: ['en'] },
          trimmed: false,
          degraded: false,
          backfill: false,
        },
      },
    ]);
    expect(timeline.takeRecords(topics.storyParts).map(({ key }) => key)).toEqual(['s/article/a', 's/head/']);
  });

  it("carries a headline's vector to the parts, and into no event", async () => {
    const { send, timeline, parts } = await openDesk();
    const [key, assignment]: any = assigned('s', 'a');
    await send([key, { ...assignment, vectors: { ...assignment.vectors, headline: 'f4E=' } }]);
    expect(parts().get('s/article/a')).toMatchObject({ meaning: { headline: 'f4E=' } });
    expect(JSON.stringify(timeline.take(topics.summaries))).not.toContain('f4E=');
  });

  it('gathers the articles of a bursting story for at most 5 s, however many keep coming', async () => {
    const { send, timeline, revisions } = await openDesk();
    for (let n = 0; n < 8; n++) await send(assigned('s', `a${n}`));
    expect(revisions()).toHaveLength(8);
    for (const id of 'bcde') {
      await send(assigned('s', id));
      await timeline.wait(1000);
    }
    expect(revisions()).toEqual([]);
    await timeline.wait(800);
    expect(revisions()).toMatchObject([{ revision: 9, changes: { articlesAdded: [...'bcde'] } }]);
    await timeline.wait(400);
    await send(assigned('s', 'f'));
    expect(revisions()).toMatchObject([{ revision: 10 }]);
  });

  it('publishes news at once beside a bursting story, a large batch and a replay, which alone wait', async () => {
    const { send, revisions } = await openDesk();
    for (let n = 0; n < 8; n++) await send(assigned('bursting', `a${n}`));
    await send(assigned('s', 'b'), assigned('replayed', 'c', { import: 'old.jsonl' }));
    revisions();
    await send(
      ...Array.from({ length: 40 }, (_, n) => assigned('bursting', `d${n}`)),
      assigned('replayed', 'e', { import: 'old.jsonl' }),
      assigned('s', 'f'),
    );
    expect(revisions().map(({ changes }) => changes.articlesAdded)).toEqual([['f']]);
  });

  it('keeps what waits through a restart, and a drain lets it go', async () => {
    const { send, timeline, revisions } = await openDesk();
    for (const id of 'ab') await send(assigned('s', id, { import: 'old.jsonl' }));
    expect(revisions().map(({ changes }) => changes.articlesAdded)).toEqual([['a']]);
    await timeline.restart();
    await timeline.drain();
    expect(revisions().map(({ changes }) => changes.articlesAdded)).toEqual([['b']]);
  });

  it('publishes nothing for a repeat, an unquoted edit, or an article that came and went', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'a', { text: AGROUND }));
    revisions();
    await send(assigned('s', 'a', { text: AGROUND }), assigned('s', 'a', { text: `${AGROUND}\nShare` }));
    await send(assigned('s', 'b'), decided('s', { kind: 'removed', articleId: 'b' }));
    await timeline.drain();
    expect(revisions()).toEqual([]);
  });

  it('withdraws a quote that an edit removes', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'a', { text: AGROUND }));
    await send(assigned('s', 'a', { text: TUGS }));
    await timeline.drain();
    expect(revisions()[1]).toMatchObject({
      summary: { en: [{ text: TUGS }] },
      changes: { articlesAdded: [] },
    });
  });

  it('takes back all that a removed article gave', async () => {
    const { send, timeline, revisions, whole } = await openDesk();
    await send(assigned('s', 'a', { text: AGROUND, published: day(0) }), assigned('s', 'b', FRENCH));
    await send(decided('s', { kind: 'removed', articleId: 'a' }));
    await timeline.drain();
    expect(revisions().at(-1)).toMatchObject({
      summary: { en: [{ lang: 'fr' }] },
      languages: ['fr'],
      publishers: 1,
      openedAt: day(1),
      changes: { articlesRemoved: ['a'] },
    });
    expect(whole('s')?.articles.map(({ id }) => id)).toEqual(['b']);
  });

  it('is as old as its latest article when a later one is removed', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'a', { published: day(0) }), assigned('s', 'b', { published: day(2) }));
    await send(decided('s', { kind: 'removed', articleId: 'b' }));
    await timeline.drain();
    expect(revisions().map(({ updatedAt }) => updatedAt)).toEqual([day(2), day(0)]);
  });

  it('marks a revision as backfill only when nothing in it is news', async () => {
    const { send, timeline, revisions } = await openDesk();
    for (const batch of [[true], [true, false], [true]]) {
      await send(...batch.map((backfill, i) => assigned('s', `${timeline.now}-${i}`, { backfill })));
      await timeline.wait(5000);
    }
    await send(decided('s', { kind: 'closed' }));
    expect(revisions().map(({ backfill }) => backfill)).toEqual([true, false, true, false]);
  });

  it('keeps its title and summary through any number of reprints', async () => {
    const { send, timeline, revisions } = await openDesk({ words: 15 });
    await send(
      assigned('s', 'a', { text: AGROUND }),
      assigned('s', 'b', { text: AGROUND }),
      assigned('s', 'c', { text: TUGS }),
    );
    await send(
      ...Array.from({ length: 30 }, (_, i) =>
        assigned('s', `c${i}`, { text: TUGS, copyOf: 'c', publisher: 'c' }),
      ),
    );
    await timeline.drain();
    const [first, last] = revisions();
    expect(last).toMatchObject({ title: first.title, summary: first.summary, publishers: 3 });
  });

  it('withdraws its quotes from an article that proves a stray, and keeps it listed', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'bank', { title: 'Central bank raises its interest rate again' }));
    await send(...[...'abcd'].map((id) => assigned('s', id, { text: AGROUND })));
    await timeline.drain();
    const [first, last] = revisions().filter((_, at, all) => at === 0 || at === all.length - 1);
    expect([first.title.en.articleId, last.articles.length]).toEqual(['bank', 5]);
    expect(JSON.stringify([last.title, last.summary])).not.toContain('bank');
  });

  it('ends a story in one language without the model', async () => {
    const { send, timeline, model, revisions } = await openDesk();
    model.encoder = undefined;
    await send(
      ...[...'ab'].map((id) => assigned('s', id, { withoutVectors: true })),
      decided('s', { kind: 'closed' }),
    );
    await timeline.drain();
    expect(revisions().at(-1)?.status).toBe('closed');
  });

  it('takes up a later figure, however large the story has grown', async () => {
    const { send, timeline, revisions } = await openDesk();
    const title = 'Ferry sinks in a storm off Vesna';
    const toll = (dead: number) => `At least ${dead} people were killed when a ferry sank off Vesna.`;
    await send(...Array.from({ length: 60 }, (_, i) => assigned('s', `a${i}`, { title, text: toll(12) })));
    await send(assigned('s', 'late', { title, text: toll(40), published: day(2) }));
    await timeline.drain();
    expect(revisions().map(({ summary }) => summary.en.map(({ text }) => text))).toEqual([
      [toll(12)],
      [toll(40)],
    ]);
  });

  it('commits nothing of a revision that brings out a bug, and goes on when it is sent again', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'a'), assigned('t', 'b'));
    revisions();
    const { revise } = Reviser.prototype;
    const spy = vi.spyOn(Reviser.prototype, 'revise').mockImplementationOnce(async function (options) {
      await revise.call(this, options);
      throw new TypeError('a bug');
    });
    onTestFinished(() => spy.mockRestore());
    const waiting = { import: 'old.jsonl' };
    await send(assigned('s', 'c', waiting), assigned('t', 'd', waiting));
    await timeline.drain();
    await send(assigned('s', 'e'));
    await timeline.drain();
    expect(revisions().map(({ changes }) => changes.articlesAdded)).toEqual([['d']]);

    const [letter] = timeline.take(topics.deadLetters);
    expect(letter).toMatchObject({ key: 's', cause: expect.stringContaining('a bug') });
    await timeline.send(topics.resent, ['0', letter]);
    await timeline.drain();
    expect(revisions()).toMatchObject([{ revision: 2, changes: { articlesAdded: ['c', 'e'] } }]);
  });

  it('names the feeds that were down in each language', async () => {
    const { send, revisions } = await openDesk(
      {},
      { feedsDown: (lang) => (lang === 'fr' ? ['Le Phare'] : []) },
    );
    await send(assigned('s', 'a'), assigned('s', 'b', FRENCH));
    const { en, fr } = revisions()[0].coverage;
    expect([en.feedsDown, fr.feedsDown]).toEqual([undefined, ['Le Phare']]);
  });
});

describe('the end of a story', () => {
  it('ends a merged story, and gives the survivor its articles', async () => {
    const { send, timeline, revisions, stateKeys } = await openDesk();
    await send(assigned('big', 'a'));
    await send(
      assigned('small', 'b'),
      decided('small', { kind: 'merged', into: 'big' }),
      decided('big', { kind: 'absorbed', from: ['small'] }),
      assigned('big', 'b'),
    );
    await timeline.drain();
    expect(revisions().slice(1)).toMatchObject([
      { id: 'small', revision: 1, status: 'open' },
      { id: 'small', revision: 2, status: 'merged', mergedInto: 'big' },
      { id: 'big', revision: 2, mergedFrom: ['small'], changes: { articlesAdded: ['b'] } },
    ]);
    expect(stateKeys().filter((key) => key.startsWith('story/small/'))).toEqual([]);
  });

  it('encodes nothing again that a merged story had vectors for', async () => {
    const { send, timeline, encoder } = await openDesk();
    await send(assigned('big', 'a'), assigned('small', 'b', { text: TUGS }), assigned('small', 'c', FRENCH));
    await timeline.drain();
    await send(
      decided('small', { kind: 'merged', into: 'big' }),
      assigned('big', 'b', { text: TUGS }),
      assigned('big', 'c', FRENCH),
    );
    await timeline.drain();
    expect(encoder.texts.filter((text) => text === TUGS)).toHaveLength(1);
  });

  it('keeps the parts of a story that ended before there was an event time', async () => {
    const { send, whole } = await openDesk();
    const early = ([key, assignment]: any): any => [key, { ...assignment, at: undefined }];
    await send(early(assigned('s', 'a')), early(decided('s', { kind: 'merged', into: 't', expires: true })));
    await send(assigned('t', 'a', { at: day(0) }));
    expect(whole('s')).toMatchObject({ status: 'merged' });
  });

  it('keeps the parts of a closed story for 30 days of event time, and then nothing', async () => {
    const { send, timeline, whole, stateKeys } = await openDesk();
    await send(
      assigned('old', 'a'),
      assigned('old', 'b', FRENCH),
      decided('old', { kind: 'closed', expires: true }, day(4)),
    );
    await timeline.drain();
    await send(assigned('new', 'c', { at: day(33) }));
    await timeline.wait(90 * 86_400_000);
    expect(whole('old')).toMatchObject({ status: 'closed', articles: [{ id: 'a' }, { id: 'b' }] });
    await send(assigned('new', 'd', { at: day(35) }));
    expect(whole('old')).toBeUndefined();
    expect(stateKeys().filter((key) => key.includes('old'))).toEqual([]);
  });
});

describe('a closed story', () => {
  async function closed() {
    const desk = await openDesk();
    await desk.send(
      assigned('s', 'a', { text: `${AGROUND} ${TUGS}` }),
      assigned('s', 'b', { lang: 'fr', text: `${AGROUND} ${TUGS}` }),
      decided('s', { kind: 'closed' }),
    );
    await desk.timeline.drain();
    return { ...desk, last: desk.revisions().at(-1)! };
  }
  const correction = (storyId: string, details: object) =>
    decided(storyId, { kind: 'corrected', article: (assigned(storyId, 'a', details)[1] as any).article });

  it('takes a correction in one further revision, still closed, and keeps the claims that stand', async () => {
    const { send, timeline, revisions, whole, last, stateKeys } = await closed();
    await timeline.restart();
    await send(
      correction('s', {
        title: 'Tugs from Port Orlo sent to the Vesna ferry',
        text: TUGS,
        published: day(9),
      }),
    );
    await timeline.drain();
    const [story, ...more] = revisions();
    expect(more).toEqual([]);
    expect(story).toMatchObject({
      status: 'closed',
      revision: last.revision + 1,
      updatedAt: last.updatedAt,
      summary: { en: [{ text: TUGS }] },
      changes: { articlesAdded: [] },
    });
    const sharing = (text: string) =>
      story.claims.find(({ status, evidence }) => status === 'shared' && evidence[0].text === text);
    expect([sharing(TUGS)?.languages, sharing(AGROUND)]).toEqual([['en', 'fr'], undefined]);
    expect(whole('s')?.articles[0].title).toBe('Tugs from Port Orlo sent to the Vesna ferry');
    expect(stateKeys().filter((key) => key.includes('/vectors/'))).toEqual([]);
  });

  it('sends a correction to dead letters once the story is gone', async () => {
    const { send, timeline, stateKeys } = await openDesk();
    await send(correction('gone', { text: TUGS }));
    expect(timeline.take(topics.deadLetters)).toMatchObject([
      { cause: expect.stringContaining('story gone') },
    ]);
    expect(stateKeys().filter((key) => key.includes('gone'))).toEqual([]);
  });

  it('stays, if a replay brought it, until it is forgotten, and then nothing of it does', async () => {
    const { send, whole, parts, stateKeys } = await closed();
    await send(assigned('new', 'c', { at: day(900) }));
    expect(whole('s')).toMatchObject({ status: 'closed' });
    await send(decided('s', { kind: 'forgotten' }));
    expect([...parts().keys(), ...stateKeys()].filter((key) => /(^|\/)s(\/|$)/.test(key))).toEqual([]);
  });
});

describe('new parameters', () => {
  const isShared = ({ claims }) =>
    claims.some(({ status, evidence }) => status === 'shared' && evidence[0].text === AGROUND);

  async function reopenedWith(change: (parameters: any) => void) {
    const desk = await openDesk();
    const ids = Array.from({ length: 60 }, (_, n) => `s${n}`);
    const similar = { lang: 'fr', text: AGROUND.replace('morning', 'matin') };
    for (const id of ids) await desk.send(assigned(id, 'a', { text: AGROUND }), assigned(id, 'b', similar));
    await desk.timeline.drain();
    expect(isShared(desk.revisions().at(-1))).toBe(true);
    const parameters = structuredClone(shippedParameters());
    change(parameters);
    const file = join(temporaryFolder(), 'parameters.json');
    writeFileSync(file, formatParameters(parameters));
    desk.encoder.calls.length = 0;
    await desk.reopen({ parameters: file });
    await desk.timeline.drain();
    return { ...desk, ids };
  }

  it('give every open story new verdicts, with nothing encoded again', async () => {
    const { revisions, encoder, ids } = await reopenedWith(({ claims }) => {
      for (const judge of Object.values(claims.byMeaning.sharing)) judge.bias = -100;
    });
    const revised = revisions();
    expect(revised.map(({ id }) => id).sort()).toEqual(ids.toSorted());
    expect(revised.some(isShared)).toBe(false);
    expect(encoder.calls).toEqual([]);
  });

  it('for another encoder have every open story encoded again, and no claim taken back meanwhile', async () => {
    const { revisions, encoder, ids } = await reopenedWith((parameters) => {
      parameters.encoder = 'another';
    });
    expect(encoder.texts.filter((text) => text === AGROUND)).toHaveLength(ids.length);
    expect(revisions()).toEqual([]);
  });
});

describe('vectors', () => {
  it('encodes nothing for one article, first lines for one language, and each sentence once, in the background', async () => {
    const { send, timeline, encoder } = await openDesk();
    const deep = 'The harbour of Vesna stays closed to all other ships until Friday.';
    await send(assigned('s', 'a', { text: `${AGROUND} ${TUGS} Nobody was hurt. ${deep}` }));
    await timeline.drain();
    expect(encoder.calls).toEqual([]);
    await send(assigned('s', 'b', { text: AGROUND }));
    await timeline.drain();
    expect([encoder.texts.includes(TUGS), encoder.texts.includes(deep)]).toEqual([true, false]);
    await send(assigned('s', 'c', FRENCH));
    await timeline.drain();
    await timeline.restart();
    await send(assigned('s', 'd', { text: TUGS }));
    await timeline.drain();
    expect(encoder.texts).toEqual(expect.arrayContaining([AGROUND, deep, FRENCH.text]));
    expect(encoder.texts).toEqual([...new Set(encoder.texts)]);
    expect(encoder.texts).toContain(FRENCH.title);
    expect(encoder.calls.every(({ background }) => background)).toBe(true);
  });

  it('sends a text that the encoder fails on to dead letters, and compares the rest', async () => {
    const { send, timeline, encoder, revisions } = await openDesk();
    const encode = encoder.encode.bind(encoder);
    encoder.encode = async (texts, options) => {
      if (texts.includes(TUGS)) throw new Error('the server answers 500');
      return encode(texts, options);
    };
    await send(
      assigned('s', 'a', { text: AGROUND }),
      assigned('s', 'b', { lang: 'fr', text: AGROUND }),
      assigned('s', 'c', { text: TUGS }),
      decided('s', { kind: 'closed' }),
    );
    await timeline.drain();
    expect(timeline.take(topics.deadLetters)).toMatchObject([{ value: JSON.stringify(TUGS) }]);
    const { status, claims } = revisions().at(-1)!;
    expect([status, claims.some((claim) => claim.status === 'shared')]).toEqual(['closed', true]);
  });

  it('publishes on time while the encoder is busy', async () => {
    const { send, timeline, encoder, revisions } = await openDesk({ method: 'pagerank' });
    encoder.gate = new Promise(() => {});
    await send(assigned('s', 'a', { text: AGROUND }), assigned('s', 'b', FRENCH));
    await send(assigned('t', 'c'), assigned('s', 'd'));
    await timeline.wait(5000);
    expect(revisions().map(({ id, revision }) => `${id}.${revision}`)).toEqual(['s.1', 't.1', 's.2']);
  });

  it('publishes claims once their vectors have come, as news if their article was', async () => {
    const { send, timeline, encoder, revisions, whole } = await openDesk();
    let open = () => {};
    encoder.gate = new Promise((resolve) => {
      open = resolve;
    });
    await send(assigned('s', 'a', { text: AGROUND, backfill: true }));
    await send(assigned('s', 'b', { lang: 'fr', text: AGROUND }));
    await timeline.wait(5000);
    await send(assigned('s', 'c', { backfill: true }));
    await timeline.wait(5000);
    expect(revisions().flatMap(({ claims }) => claims)).toEqual([]);
    open();
    await timeline.drain();
    const [{ claims, changes, backfill }] = revisions();
    const shared = claims.find(({ evidence }) => evidence.some(({ text }) => text === AGROUND));
    expect(shared).toMatchObject({ status: 'shared', languages: ['en', 'fr'] });
    expect(changes.claimsAdded).toContain(shared?.id);
    expect(whole('s')?.claims).toContainEqual(shared);
    expect(backfill).toBe(false);
  });

  it('withdraws the evidence that an edit removes, without waiting for the encoder', async () => {
    const { send, timeline, encoder, revisions } = await openDesk();
    await send(assigned('s', 'a', { text: AGROUND }), assigned('s', 'b', FRENCH));
    await timeline.drain();
    expect(JSON.stringify(revisions().at(-1)?.claims)).toContain(AGROUND);
    encoder.gate = new Promise(() => {});
    await send(assigned('s', 'a', { text: TUGS }));
    await timeline.wait(5000);
    expect(revisions().map((story) => JSON.stringify(story).includes(AGROUND))).toEqual([false]);
  });

  it('is degraded without vectors, and revised when they come', async () => {
    const { send, timeline, revisions } = await openDesk();
    await send(assigned('s', 'a', { withoutVectors: true }));
    await send(assigned('s', 'a'));
    await timeline.drain();
    expect(revisions().map(({ degraded }) => degraded)).toEqual([true, false]);
  });

  it('drains without the model, and encodes once it is back', async () => {
    const { send, timeline, model, encoder } = await openDesk();
    model.encoder = undefined;
    await send(assigned('s', 'a', { text: AGROUND }), assigned('s', 'b', FRENCH));
    await timeline.drain();
    model.encoder = encoder;
    await timeline.wait(30_000);
    await timeline.drain();
    expect(encoder.texts).toContain(AGROUND);
  });
});

describe('the size of an event', () => {
  const sizeOf = (event: unknown) => Buffer.byteLength(JSON.stringify(event));

  it('trims lists, and names every article in further revisions', async () => {
    const { send, timeline, whole } = await openDesk();
    const ids = Array.from({ length: 700 }, (_, i) => `${i}`.padStart(60, '0'));
    await send(...ids.map((id) => assigned('s', id)));
    const events = timeline.take(topics.summaries);
    expect(events.map(({ data }) => data.revision)).toEqual([1, 2, 3]);
    expect(events.flatMap(({ data }) => data.changes.articlesAdded)).toEqual(ids);
    expect(Math.max(...events.map(sizeOf))).toBeLessThanOrEqual(MAX_EVENT_BYTES);
    expect(events[2].data).toMatchObject({ trimmed: true, coverage: { en: { articles: 700 } } });
    expect(whole('s')?.articles).toHaveLength(700);
  });

  it('holds an enormous title and address, for many readers', async () => {
    const { send, timeline } = await openDesk({ languages: ['en', 'fr', 'de', 'es', 'ar', 'zh'] });
    const title = '🚢 渡轮 '.repeat(20_000).trim();
    await send(assigned('s', 'a', { title, url: `https://example.org/${'x'.repeat(90_000)}` }));
    const [event] = timeline.take(topics.summaries);
    expect(sizeOf(event)).toBeLessThanOrEqual(MAX_EVENT_BYTES);
    expect(title.startsWith(event.data.title.zh.text) && event.data.title.zh.text.isWellFormed()).toBe(true);
  });
});

it('counts stories, languages and the time to a summary', async () => {
  const { send, timeline, telemetry } = await openDesk();
  await timeline.wait(2000);
  await send(assigned('s', 'a'), assigned('t', 'b'));
  await send(assigned('s', 'c', FRENCH));
  await timeline.drain();
  const lines = (await telemetry.metrics.metrics()).split('\n');
  expect(lines).toContain('crosswire_stories_published_total 2');
  expect(lines).toContain('crosswire_stories_multilingual_total 1');
  expect(lines).toContain('crosswire_revision_delay_seconds_sum{revision="first"} 4');
});

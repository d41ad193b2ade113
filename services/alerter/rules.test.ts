import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { packDirection, partKey, topics, toTime } from '../../libs/events/index.ts';
import { PassingFailure } from '../../libs/platform/errors/index.ts';
import { describeWithModel, sharedEncoder } from '../../test/support/model.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

const withRule = (rule: object, options = {}) => Newsroom.of({ alerts: [rule] }, options);
const [fr, ar] = [{ lang: 'fr' }, { lang: 'ar' }];

describe('new-story', () => {
  it('fires at the third independent publisher, and never again', async () => {
    const newsroom = await Newsroom.of({});
    await newsroom.report('s', { publisher: 'wire' }, { publisher: 'wire' }, fr);
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.report('s', {});
    expect(newsroom.alerts()).toMatchObject([
      {
        rule: 'new-story',
        storyId: 's',
        title: 'The headline of s',
        languages: ['en', 'fr'],
        reason: 'Reported by 3 independent publishers, in English and French.',
        link: 'http://desk.test/stories/s',
        backfill: false,
      },
    ]);
    await newsroom.report('s', {});
    await newsroom.restart();
    await newsroom.report('s', {}, {});
    expect(newsroom.alerts()).toEqual([]);
  });

  it.each([
    ['end', 'grow'],
    ['grow', 'end'],
  ] as const)(
    'counts what fired for an absorbed story, heard of as %s and then %s',
    async (first, second) => {
      const newsroom = await Newsroom.of({});
      await newsroom.report('absorbed', {}, {}, {});
      await newsroom.report('survivor', {}, {});
      const merge = newsroom.merge('absorbed', 'survivor');
      await merge[first]();
      await newsroom.restart();
      await merge[second]();
      expect(newsroom.alerts().map(({ storyId }) => storyId)).toEqual(['absorbed']);
    },
  );

  it('ignores a revision of an absorbed story that arrives after the merge', async () => {
    const newsroom = await Newsroom.of({});
    await newsroom.report('absorbed', {}, {});
    await newsroom.report('survivor', {}, {});
    await newsroom.merge('absorbed', 'survivor').grow();
    await newsroom.report('absorbed', {});
    expect(newsroom.alerts().map(({ storyId }) => storyId)).toEqual(['survivor']);
  });

  it('is backfill only if no fresh article took part', async () => {
    const newsroom = await Newsroom.of({});
    const old = { backfill: true };
    await newsroom.report('old', old, old, old);
    await newsroom.report('mixed', {}, {});
    await newsroom.revise('mixed', { backfill: true }, [old]);
    expect(newsroom.alerts().map(({ backfill }) => backfill)).toEqual([true, false]);
  });

  it('never fires twice for articles that it has fired for, whatever merges and kills come', async () => {
    const story = fc.nat(4).map((n) => `s${n}`);
    const step = fc.record({
      story,
      into: fc.option(story, { freq: 2 }),
      kill: fc.boolean(),
      endFirst: fc.boolean(),
    });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 40, size: 'max' }), async (steps) => {
      const newsroom = await Newsroom.of({});
      const [ended, told] = [new Set<string>(), new Set<string>()];
      const isOpen = (id: string) => !ended.has(id) && newsroom.articlesOf(id).length > 0;
      for (const { story, into, kill, endFirst } of steps.filter(({ story, into }) => story !== into)) {
        if (into && isOpen(story) && isOpen(into)) {
          const { end, grow } = newsroom.merge(story, into);
          for (const half of endFirst ? [end, grow] : [grow, end]) await half();
          ended.add(story);
        } else if (!ended.has(story)) await newsroom.report(story, {});
        if (kill) await newsroom.restart();
        for (const { storyId } of newsroom.alerts()) {
          expect(newsroom.articlesOf(storyId).filter(({ id }) => told.has(id))).toEqual([]);
          for (const { id } of newsroom.articlesOf(storyId)) told.add(id);
        }
      }
      const large = [0, 1, 2, 3, 4]
        .map((n) => newsroom.articlesOf(`s${n}`))
        .filter(({ length }) => length >= 3);
      for (const articles of large) expect(articles.some(({ id }) => told.has(id))).toBe(true);
    });
    await fc.assert(property, { numRuns: 30 });
  });

  it.each(['closed', 'open'])('keeps nothing of a story that is removed while %s', async (status) => {
    const alerts = [{}, { on: 'blind-spot', minPublishers: 1 }, { name: 'waiting', about: 'a ferry' }];
    const newsroom = await Newsroom.of({ alerts });
    await newsroom.report('s', fr, fr, fr);
    await newsroom.revise('s', { status });
    await newsroom.timeline.send(topics.storyParts, [partKey('s', 'head'), null]);
    const keys = newsroom.timeline.store.scan({ from: '', to: '~' }, 100).map(([key]) => key);
    expect(keys).toEqual(['!format/state', 'clock/latest']);
  });
});

describe('new-language', () => {
  it('fires once for each language after the first', async () => {
    const newsroom = await withRule({ on: 'new-language' });
    await newsroom.report('s', {}, {});
    await newsroom.report('s', fr, { lang: 'und' });
    await newsroom.restart();
    await newsroom.report('s', fr, { ...ar, backfill: true });
    const events = newsroom.timeline.take(topics.alerts);
    expect(events.map(({ data }) => [data.language, data.backfill])).toEqual([
      ['fr', false],
      ['ar', true],
    ]);
    expect(new Set(events.map(({ id }) => id)).size).toBe(2);
  });

  it('does not repeat a language after a merge, nor name the first as new', async () => {
    const newsroom = await withRule({ on: 'new-language' });
    await newsroom.report('absorbed', fr);
    await newsroom.report('survivor', {}, fr);
    await newsroom.report('absorbed', ar);
    await newsroom.merge('absorbed', 'survivor').grow();
    expect(newsroom.alerts().map(({ language }) => language)).toEqual(['fr', 'ar']);
  });

  it('names the language that came later, whatever the dates of the articles', async () => {
    const newsroom = await withRule({ on: 'new-language' });
    await newsroom.report('s', {});
    await newsroom.report('s', {
      ...fr,
      backfill: true,
      published: toTime(newsroom.timeline.now - 4 * HOUR),
    });
    expect(newsroom.alerts()).toMatchObject([{ language: 'fr', backfill: true }]);
  });

  it('fires for the languages of its filter alone', async () => {
    const newsroom = await withRule({ on: 'new-language', languages: ['ar'] });
    await newsroom.report('s', {}, ar, fr);
    expect(newsroom.alerts().map(({ language }) => language)).toEqual(['ar']);
  });
});

describe('surge', () => {
  const rule = { on: 'surge', minPublishers: 3, within: '1h' };

  it('fires once, when enough publishers take a story up within the time', async () => {
    const newsroom = await withRule(rule);
    for (const publisher of ['a', 'b', 'c', 'a']) {
      await newsroom.timeline.wait(0.6 * HOUR);
      await newsroom.report('s', { publisher }, { publisher });
    }
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.report('s', {}, {});
    await newsroom.restart();
    await newsroom.report('other', {});
    await newsroom.merge('s', 'other').grow();
    expect(newsroom.alerts()).toMatchObject([
      { storyId: 's', reason: 'Taken up by 3 independent publishers within 1 h.' },
    ]);
  });

  it('goes by the dates of articles, and not by when they arrive', async () => {
    const newsroom = await withRule(rule);
    const dated = (hours: number) => ({ published: toTime(newsroom.timeline.now - hours * HOUR) });
    await newsroom.report('s', dated(5), dated(3), dated(1));
    expect(newsroom.alerts()).toEqual([]);
  });
});

describe('figures-differ', () => {
  const figure = (kind: string) => {
    const value = (count: number, source: string, articleId: string) => ({
      value: count,
      articles: 1,
      reports: [
        { text: `${count} dead`, lang: 'en', articleId, source, figure: `${count}`, published: toTime(0) },
      ],
    });
    return { figures: [{ id: 'f', kind, values: [value(12, 'Ledger', 'a1'), value(40, 'Echo', 'a2')] }] };
  };

  it('fires once on a dispute, and not on a later count', async () => {
    const newsroom = await withRule({ on: 'figures-differ' });
    await newsroom.revise('s', figure('revised'), [{}, {}]);
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.revise('s', figure('disputed'));
    await newsroom.restart();
    await newsroom.report('other', {});
    await newsroom.revise('other', { ...figure('disputed'), mergedFrom: ['s'] });
    expect(newsroom.alerts()).toMatchObject([{ reason: 'Figures differ: 12 (Ledger) against 40 (Echo).' }]);
  });
});

describe('a correction to a closed story', () => {
  const rule = { minPublishers: 1, keywords: ['ferry'] };
  const closed = {
    status: 'closed',
    coverage: { en: { articles: 1, publishers: 1, fullTexts: 0, firstPublished: toTime(0) } },
  };

  it('fires no rule, though the revision that closes a story may', async () => {
    const newsroom = await withRule(rule);
    await newsroom.revise('closing', closed, [{ title: 'Ferry sinks' }]);
    await newsroom.revise('s', closed, [{ id: 'a', title: 'Boat sinks' }]);
    await newsroom.restart();
    await newsroom.revise('s', closed, [{ id: 'a', title: 'Ferry sinks' }]);
    expect(newsroom.alerts().map(({ storyId }) => storyId)).toEqual(['closing']);
  });

  it('fires none where the close left no mark', async () => {
    const newsroom = await withRule(rule);
    const coverage = { en: { ...closed.coverage.en, articles: 2 } };
    await newsroom.revise('s', { ...closed, coverage }, [{ title: 'Ferry sinks' }]);
    expect(newsroom.alerts()).toEqual([]);
  });
});

describe('`about`, while the encoder is away', () => {
  const alerts = [
    { name: 'ferries', minPublishers: 1, about: 'ferry' },
    { name: 'all', minPublishers: 1 },
  ];
  const vectorOf = (text: string) => Float32Array.of(...(/ferry/i.test(text) ? [1, 0] : [0, 1]));
  const working: any = { encode: async (texts: string[]) => texts.map(vectorOf) };
  const fired = (newsroom: Newsroom) => newsroom.alerts().map(({ rule, storyId }) => `${rule} ${storyId}`);

  it.each([
    ['absent', undefined],
    ['failing', { encode: () => Promise.reject(new PassingFailure('the server is down')) } as any],
  ])('waits for one that is %s, past a kill and a close, as other rules go on', async (_, encoder) => {
    const options = { encoder };
    const newsroom = await Newsroom.of({ alerts }, options);
    await newsroom.report('s', { title: 'Ferry sinks' });
    await newsroom.report('t', { title: 'Bridge opens' });
    await newsroom.revise('s', { status: 'closed' });
    await newsroom.restart();
    await newsroom.timeline.drain();
    expect(fired(newsroom)).toEqual(['all s', 'all t']);
    options.encoder = working;
    await newsroom.timeline.wait(60_000);
    expect(fired(newsroom)).toEqual(['ferries s']);
  });

  it('encodes no headline that carries a vector of this encoder', async () => {
    const asked: string[] = [];
    const encode = (texts: string[]) => asked.push(...texts) && working.encode(texts);
    const newsroom = await Newsroom.of(
      { alerts: alerts.slice(0, 1) },
      { encoder: { name: 'ours', encode } as any },
    );
    const headline = packDirection(vectorOf('ferry'));
    await newsroom.report('s', { title: 'Navire chaviré', meaning: { encoder: 'ours', headline } });
    await newsroom.report('t', { title: 'Bridge opens', meaning: { encoder: 'former', headline } });
    await newsroom.timeline.drain();
    expect(fired(newsroom)).toEqual(['ferries s']);
    expect(asked.filter((text) => text !== 'ferry')).toEqual(['Bridge opens']);
  });

  it('sets aside a story that brings out a bug, and judges it when it is sent again', async () => {
    const options = { encoder: { encode: () => Promise.reject(new TypeError('a bug')) } as any };
    const newsroom = await Newsroom.of({ alerts: alerts.slice(0, 1) }, options);
    await newsroom.report('s', { title: 'Ferry sinks' });
    options.encoder = working;
    await newsroom.report('t', { title: 'Ferry returns' });
    await newsroom.timeline.drain();
    expect(fired(newsroom)).toEqual(['ferries t']);
    await newsroom.timeline.send(topics.resent, ['0', newsroom.timeline.take(topics.deadLetters)[0]!]);
    expect(fired(newsroom)).toEqual(['ferries s']);
  });
});

describe('filters', () => {
  const article = { title: 'Séismes en série près de São Tomé', lang: 'fr', country: 'FR', tags: ['State'] };

  it.each([
    [{ languages: ['fr', 'de'] }, true],
    [{ languages: ['de'] }, false],
    [{ countries: ['fr'] }, true],
    [{ countries: ['QA'] }, false],
    [{ tags: ['state'] }, true],
    [{ tags: ['state'], languages: ['de'] }, false],
    [{ keywords: ['SÉISME'] }, true],
    [{ keywords: ['flood', 'sao tome'] }, true],
    [{ keywords: ['tomé são'] }, false],
    [{ keywords: ['ome'] }, false],
    [{ keywords: ['地震'] }, true],
  ])('%o lets a story through: %s', async (filter, fires) => {
    const newsroom = await withRule({ minPublishers: 1, ...filter });
    await newsroom.report('s', article, { title: '圣多美附近发生强烈地震', lang: 'zh' });
    expect(newsroom.alerts()).toHaveLength(fires ? 1 : 0);
  });

  it('waits for the article that passes them, and forgets one that leaves', async () => {
    const newsroom = await withRule({ countries: ['QA'] });
    await newsroom.report('s', { id: 'gone', country: 'QA' });
    await newsroom.timeline.send(topics.storyParts, [partKey('s', 'article', 'gone'), null]);
    await newsroom.report('s', {}, {}, {});
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.report('s', { country: 'QA' });
    expect(newsroom.alerts()).toHaveLength(1);
  });
});

describeWithModel('rules that go by meaning', () => {
  it('matches `about` in every language', async () => {
    const newsroom = await withRule(
      { minPublishers: 1, about: 'an earthquake' },
      { encoder: await sharedEncoder() },
    );
    await newsroom.report('es', { title: 'Un fuerte sismo sacude la costa del norte', lang: 'es' });
    await newsroom.report('ar', { title: 'زلزال بقوة ست درجات يضرب الساحل', lang: 'ar' });
    await newsroom.report('zh', { title: '北部沿海发生六级地震', lang: 'zh' });
    await newsroom.report('cup', { title: 'Champions lose the cup final on penalties' });
    await newsroom.report('tax', { title: 'Le gouvernement veut baisser les impôts', lang: 'fr' });
    expect(newsroom.alerts().map(({ storyId }) => storyId)).toEqual(['es', 'ar', 'zh']);
  });

  const library = [
    { title: 'Une bibliothèque ancienne de 300 manuscrits découverte dans une oasis', lang: 'fr' },
    { title: 'Hallan una antigua biblioteca con 300 manuscritos en un oasis', lang: 'es' },
  ];
  async function withBlindSpot() {
    const newsroom = await withRule(
      { on: 'blind-spot', minPublishers: 2, wait: '2h' },
      { encoder: await sharedEncoder() },
    );
    await newsroom.report('chess', { title: 'Schoolgirl wins the open chess championship' });
    await newsroom.report('s', ...library);
    return newsroom;
  }

  it('fires a blind spot once, after the wait, across a kill and a merge', async () => {
    const newsroom = await withBlindSpot();
    await newsroom.restart();
    await newsroom.timeline.wait(1.9 * HOUR);
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.timeline.wait(0.2 * HOUR);
    expect(newsroom.alerts()).toMatchObject([
      {
        storyId: 's',
        reason: 'Reported by 2 independent publishers in French and Spanish, and by none in English.',
      },
    ]);
    await newsroom.report('other', fr);
    await newsroom.merge('s', 'other').grow();
    await newsroom.timeline.wait(3 * HOUR);
    expect(newsroom.alerts()).toEqual([]);
  });

  it('waits by event time in a replay, which one wrong date does not move', async () => {
    const newsroom = await withBlindSpot();
    const after = (hours: number) => toTime(newsroom.timeline.now + hours * HOUR);
    await newsroom.revise('wrong', {}, [{ published: after(9000) }], after(1));
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.revise('later', {}, [{ published: after(2.1) }], after(2.1));
    expect(newsroom.alerts()).toHaveLength(1);
  });

  it('is not judged in the midst of a backlog, which may yet bring the missing report', async () => {
    const newsroom = await withBlindSpot();
    const later = toTime(newsroom.timeline.now + 3 * HOUR);
    await newsroom.revise('other', {}, [{ ...fr, ...newsroom.dated(2) }], later);
    await newsroom.report('s', newsroom.dated(2));
    await newsroom.timeline.wait(HOUR);
    expect(newsroom.alerts()).toEqual([]);
  });

  it('is not put off for a year by a clock that was ahead for a moment', async () => {
    const newsroom = await withBlindSpot();
    await newsroom.revise('chess', {}, [], toTime(newsroom.timeline.now));
    await newsroom.feed('https://ledger.example/rss', 'en', 'ok');
    for (const hours of [8760, -8760]) await newsroom.timeline.wait(hours * HOUR);
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.timeline.wait(7 * HOUR);
    expect(newsroom.alerts()).toHaveLength(1);
  });

  it.each([
    ['joins the story', 's'],
    ['has a near story that was not joined', 'missed'],
  ])("is silent when the reader's language %s", async (_, storyId) => {
    const newsroom = await withBlindSpot();
    await newsroom.report(storyId, { title: 'Ancient library of manuscripts is found in desert oasis' });
    await newsroom.timeline.wait(3 * HOUR);
    expect(newsroom.alerts()).toEqual([]);
  });

  it.each([
    ['failing', 'failing', undefined],
    ['overdue', 'ok', 0],
  ] as const)("is silent for as long as that language's feeds are %s", async (_, state, nextPoll) => {
    const newsroom = await withBlindSpot();
    await newsroom.feed('https://ledger.example/rss', 'en', state, nextPoll);
    await newsroom.timeline.wait(3 * HOUR);
    expect(newsroom.alerts()).toEqual([]);
    await newsroom.feed('https://ledger.example/rss', 'en', 'ok');
    await newsroom.timeline.wait(3 * HOUR);
    expect(newsroom.alerts()).toHaveLength(1);
  });
});

it('claims no blind spot without the model', async () => {
  const newsroom = await withRule({ on: 'blind-spot', minPublishers: 1, wait: '1h' });
  await newsroom.report('s', fr);
  await newsroom.timeline.wait(9 * HOUR);
  expect(newsroom.alerts()).toEqual([]);
});

it('goes on alerting when the check of one blind spot brings out a bug', async () => {
  const encoder: any = { name: 'broken', encode: () => Promise.reject(new TypeError('a bug')) };
  const alerts = [{ on: 'blind-spot', minPublishers: 1, wait: '1h' }, { on: 'new-story' }];
  const newsroom = await Newsroom.of({ alerts }, { encoder });
  await newsroom.report('s', fr);
  await newsroom.timeline.wait(2 * HOUR);
  await newsroom.report('t', {}, {}, {});
  expect(newsroom.alerts()).toMatchObject([{ rule: 'new-story', storyId: 't' }]);
  expect(newsroom.timeline.take(topics.deadLetters)).toMatchObject([{ key: 's', resendable: true }]);
});

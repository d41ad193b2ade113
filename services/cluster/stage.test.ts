import { describe, expect, it } from 'vitest';
import { type Assignment, type CompleteArticle, topics, type Vectors } from '../../libs/events/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { article, HOUR, REPORTS, vectorsFor } from '../../libs/news/stories/fixtures/news.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { Timeline } from '../../test/support/timeline.ts';
import { createClusterStage } from './index.ts';
import { limitFor } from './room.ts';

const { encoder } = shippedParameters();

async function start(maxOpenArticles?: number) {
  const telemetry = silentTelemetry();
  const settings = {
    languages: ['en'],
    stories: { closeAfter: 72 * HOUR, maxOpenArticles },
    storyRetention: 720 * HOUR,
  };
  const stage = createClusterStage({ settings, parameters: shippedParameters(), telemetry });
  const timeline = await Timeline.of(stage);
  async function send(sent: CompleteArticle, vectors?: Vectors): Promise<Assignment[]> {
    await timeline.send(topics.embedded, [sent.id, { kind: 'article', article: sent, vectors }]);
    return timeline.take(topics.assignments);
  }
  return { stage, timeline, send, metrics: () => telemetry.metrics.metrics() };
}

describe('the cluster stage', () => {
  it('keys each assignment by its story', async () => {
    const { timeline, send } = await start();
    const [ferry] = await send(article('a', REPORTS.ferry[0]));
    const [bank] = await send(article('b', REPORTS.bank[0]));
    await timeline.send(topics.embedded, ['c', { kind: 'article', article: article('c', REPORTS.ferry[1]) }]);
    expect(bank.storyId).not.toBe(ferry.storyId);
    expect(timeline.takeRecords(topics.assignments)).toMatchObject([
      { key: ferry.storyId, value: { reason: { how: 'joined', match: { nearest: 'a' } } } },
    ]);
  });

  it('asks once for the vectors that open articles lack, and merges their stories once it has them', async () => {
    const { timeline, send } = await start();
    const [english] = await send(article('a', REPORTS.ferry[0]));
    const [chinese] = await send(article('b', '渡轮倾覆 数十人获救', 1, { lang: 'zh' }));
    await send(article('c', REPORTS.bank[0]), vectorsFor('bank', 'c'));
    expect(chinese.storyId).not.toBe(english.storyId);

    await timeline.drain();
    expect(timeline.take(topics.reencode).map(({ id }) => id)).toEqual(['a', 'b']);

    for (const articleId of ['a', 'b']) {
      const vectors = vectorsFor('ferry', articleId);
      await timeline.send(topics.embedded, [articleId, { kind: 'vectors', articleId, vectors }]);
    }
    expect(timeline.take(topics.assignments)).toMatchObject([
      { kind: 'article', storyId: english.storyId, vectors: { encoder } },
      { kind: 'article', storyId: chinese.storyId, vectors: { encoder } },
      { kind: 'merged', storyId: chinese.storyId, into: english.storyId },
      { kind: 'absorbed', storyId: english.storyId, from: [chinese.storyId] },
      { kind: 'article', storyId: english.storyId, article: { id: 'b' }, reason: { how: 'merged' } },
    ]);
  });

  it('asks for vectors in place of those of another encoder, and says so if embed still has that', async () => {
    const { stage, timeline, send } = await start();
    const vectors = vectorsFor('ferry', 'a', 'former');
    await send(article('a', REPORTS.ferry[0]), vectors);
    await timeline.drain();
    expect(timeline.take(topics.reencode)).toMatchObject([{ id: 'a', title: REPORTS.ferry[0] }]);
    await timeline.send(topics.embedded, ['a', { kind: 'vectors', articleId: 'a', vectors }]);
    expect(stage.problems?.()).toEqual([expect.stringContaining('embed has the encoder former')]);
    await timeline.restart();
    await timeline.drain();
    expect(timeline.take(topics.reencode)).toMatchObject([{ id: 'a' }]);
  });

  it('counts articles by language, from the start, under a bounded number of labels', async () => {
    const { send, metrics } = await start();
    expect(await metrics()).toContain('crosswire_articles_total{lang="en"} 0\n');
    const letters = [...'abcdefghijk'];
    for (const lang of letters.flatMap((first) => letters.map((second) => first + second)))
      await send(article(lang, '1', 0, { lang }));
    expect((await metrics()).match(/^crosswire_articles_total\{/gm)).toHaveLength(100);
  });

  it('says so while stories close early for lack of room', async () => {
    const { stage, send, metrics } = await start(2);
    await send(article('a', REPORTS.ferry[0]));
    await send(article('b', REPORTS.bank[0]));
    expect(stage.problems?.()).toEqual([]);
    await send(article('c', REPORTS.comet[0]));
    expect(stage.problems?.()).toEqual([
      expect.stringContaining('stories.maxOpenArticles allows 2 articles'),
    ]);
    expect((await metrics()).split('\n')).toEqual(
      expect.arrayContaining(['crosswire_stories_closed_early_total 1', 'crosswire_articles_open 2']),
    );
  });

  it('takes its limit from the memory, by whole gigabytes', () => {
    const limits = [0.4, 3.8, 4, 512].map((gigabytes) => limitFor(gigabytes * 2 ** 30));
    expect(limits).toEqual([1_500_000, 6_000_000, 6_000_000, 60_000_000]);
  });

  it('sends a command that it cannot obey to dead-letters', async () => {
    const { timeline, send } = await start();
    const [{ storyId }] = await send(article('a', REPORTS.ferry[0]));
    await timeline.send(topics.commands, [null, { kind: 'merge', storyIds: [storyId, 'gone'] }]);
    expect(timeline.take(topics.deadLetters)).toMatchObject([{ cause: 'there is no open story gone' }]);
  });

  it('has its metrics from the start, and counts what was committed', async () => {
    const { send, metrics } = await start();
    expect(await metrics()).toContain('crosswire_cluster_articles_total{outcome="joined"} 0');
    await send(article('a', REPORTS.ferry[0]), vectorsFor('ferry', 'a'));
    await send(article('b', '渡轮倾覆 数十人获救', 1, { lang: 'zh' }), vectorsFor('ferry', 'b'));
    await send(article('c', REPORTS.bank[0]), vectorsFor('bank', 'c'));
    await send(article('c', REPORTS.bank[0]), vectorsFor('bank', 'c'));
    expect((await metrics()).split('\n')).toEqual(
      expect.arrayContaining([
        'crosswire_stories_opened_total 2',
        'crosswire_stories_open 2',
        'crosswire_stories_open_multilingual 1',
        'crosswire_cluster_articles_total{outcome="joined"} 1',
        'crosswire_cluster_articles_total{outcome="repeated"} 1',
      ]),
    );
  });
});

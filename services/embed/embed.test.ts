import { describe, expect, it, vi } from 'vitest';
import { type Article, topics, unpackVector } from '../../libs/events/index.ts';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { readArticle } from '../../libs/news/stories/index.ts';
import { Failure, PassingFailure } from '../../libs/platform/errors/index.ts';
import { defaultLimits } from '../../libs/platform/settings/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { describeWithModel, sharedEncoder } from '../../test/support/model.ts';
import { Timeline } from '../../test/support/timeline.ts';
import { createEmbedStage } from './index.ts';

const HOUR = 3_600_000;

function lengthEncoder(name = 'lengths') {
  const encode = vi.fn<Encoder['encode']>(async (texts) =>
    texts.map(({ length }) => Float32Array.of(length)),
  );
  return { name, dimensions: 1, encode, close: async () => {} };
}

async function setUp(encoder: Encoder | undefined, encodesTitles = false) {
  const source = { encoder };
  const telemetry = silentTelemetry();
  const settings = { stories: { closeAfter: 72 * HOUR }, limits: { ...defaultLimits, articleLength: 200 } };
  const timeline = await Timeline.of(
    createEmbedStage({
      settings,
      telemetry,
      encoder: () => source.encoder,
      whyNoEncoder: () => 'no network',
      encodesTitles,
    }),
  );
  return {
    source,
    timeline,
    metrics: () => telemetry.metrics.metrics(),
    send: (...articles: Article[]) =>
      timeline.send(topics.articles, ...articles.map((article): [null, Article] => [null, article])),
    /** What was emitted, each record in a few words. */
    take: () =>
      timeline.take(topics.embedded).map((record) => {
        const id = record.kind === 'article' ? record.article.id : record.articleId;
        return `${record.kind} ${id} ${record.vectors ? unpackVector(record.vectors.lead) : 'bare'}`;
      }),
  };
}

const article = (id: string, title: string): Article => ({ id, title, lang: 'en' });

describe('embed', () => {
  it('passes articles on in order with their vectors, and answers requests for vectors', async () => {
    const { send, take, timeline } = await setUp(lengthEncoder());
    await send(article('b', 'Storm'), article('a', 'Ferries'));
    await timeline.send(topics.reencode, ['c', { id: 'c', title: 'Fog', text: '', lang: 'en' }]);
    expect(take()).toEqual(['article b 5', 'article a 7', 'vectors c 3']);
  });

  it.each([
    [true, ['Fog', 'Storm. The port is shut.', 'Fog', 'Storm']],
    [false, ['Fog', 'Storm. The port is shut.']],
  ])("gives a title's vector only where it is wanted (%s)", async (wanted, texts) => {
    const encoder = lengthEncoder();
    const { send, timeline } = await setUp(encoder, wanted);
    await send(article('a', 'Fog'), { ...article('b', 'Storm'), text: 'The port is shut.' });
    expect(timeline.take(topics.embedded).map(({ vectors }: any) => 'headline' in vectors)).toEqual([
      wanted,
      wanted,
    ]);
    expect(encoder.encode.mock.calls.flatMap(([asked]) => asked)).toEqual(texts);
  });

  it('reads each article for the cluster stage', async () => {
    const { send, timeline } = await setUp(lengthEncoder());
    await send(article('a', 'Storm shuts Oslo'), article('b', '41 rescued'));
    const records = timeline.take(topics.embedded).filter((record) => record.kind === 'article');
    expect(records.map(({ reading }) => reading)).toEqual(records.map(({ article }) => readArticle(article)));
    expect(records[0].reading).not.toEqual(records[1].reading);
  });

  it('sends an article over the limit to dead letters, and handles the others', async () => {
    const { send, take, timeline } = await setUp(lengthEncoder());
    await send(article('long', 'x'.repeat(201)), article('a', 'Storm'));
    expect(take()).toEqual(['article a 5']);
    expect(JSON.stringify(timeline.take(topics.deadLetters))).toContain('limits.articleLength');
  });

  it('takes no article without an encoder, and names the cause', async () => {
    const opening = setUp(undefined);
    await expect(opening).rejects.toThrow(PassingFailure);
    await expect(opening).rejects.toThrow(/until the model is here: no network/);
  });

  it('loses nothing when the encoder fails', async () => {
    const encoder = lengthEncoder();
    const { send, take, timeline } = await setUp(encoder);
    encoder.encode.mockRejectedValueOnce(new Failure('The server is down.'));
    await expect(send(article('a', 'Storm'))).rejects.toThrow('down');
    await timeline.restart();
    await send(article('a', 'Storm'));
    expect(take()).toEqual(['article a 5']);
    expect(timeline.take(topics.deadLetters)).toEqual([]);
  });

  it.each([
    ['seen nine hours late', 9, {}, false],
    ['older than closeAfter', 73, {}, true],
    ['replayed at once', 0, { replayed: true }, true],
    ['fresh at a first poll', 0.5, { firstPoll: true }, false],
    ['two hours old at a first poll', 2, { firstPoll: true }, true],
    ['undated at a first poll', 0, { firstPoll: true, undated: true }, true],
    ['undated at a later poll', 0, { undated: true }, false],
  ])('judges whether an article is backfill: %s', async (_, age, provenance, backfill) => {
    const { send, timeline } = await setUp(lengthEncoder());
    const published = new Date(timeline.now - age * HOUR).toISOString();
    await send({ ...article('a', 'Storm'), published, provenance });
    expect(timeline.take(topics.embedded)).toMatchObject([{ article: { backfill } }]);
  });
});

describeWithModel('embed with the model', () => {
  it('puts reports of one event near each other across languages', async () => {
    const { send, timeline } = await setUp(await sharedEncoder());
    await send(
      { title: 'A storm has closed the harbour and the ferries are staying in port' },
      { title: 'عاصفة تغلق الميناء وتوقف رحلات العبارات' },
      { title: 'The central bank raises its interest rate by half a point' },
    );
    const records = timeline.take(topics.embedded).filter((record) => record.kind === 'article');
    expect(records.map(({ article }) => article.lang)).toEqual(['en', 'ar', 'en']);
    const [storm, ...others] = records.map(({ vectors }) => unpackVector(vectors!.lead));
    const [same, unrelated] = others.map((other) =>
      other.reduce((sum, value, i) => sum + value * storm![i]!, 0),
    );
    expect(same).toBeGreaterThan(0.6);
    expect(unrelated).toBeLessThan(0.3);
  });
});

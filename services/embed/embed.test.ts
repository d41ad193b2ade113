import { describe, expect, it, vi } from 'vitest';
import type { Encoder } from '../../libs/encoder/index.ts';
import { Failure } from '../../libs/errors/index.ts';
import { type Article, topics, unpackVector } from '../../libs/events/index.ts';
import { defaultLimits } from '../../libs/settings/index.ts';
import { memoryState } from '../../libs/state/index.ts';
import { silentTelemetry } from '../../libs/telemetry/index.ts';
import { describeWithModel, sharedEncoder } from '../../test/support/model.ts';
import { Timeline } from '../../test/support/timeline.ts';
import { createEmbedStage } from './index.ts';
import { RecentArticles } from './recent.ts';

function lengthEncoder(name = 'lengths') {
  const encode = vi.fn<Encoder['encode']>(async (texts) =>
    texts.map(({ length }) => Float32Array.of(length)),
  );
  return { name, dimensions: 1, encode, close: async () => {} };
}

async function setUp(encoder: Encoder | undefined) {
  const source = { encoder };
  const telemetry = silentTelemetry();
  const settings = { languages: ['en'], limits: { ...defaultLimits, articleLength: 200 } };
  const timeline = await Timeline.of(
    createEmbedStage({ settings, telemetry, encoder: () => source.encoder }),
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
        if (record.kind === 'encoder') return `encoder ${record.encoder}`;
        const id = record.kind === 'article' ? record.article.id : record.articleId;
        return `${record.kind} ${id} ${record.vectors ? unpackVector(record.vectors.lead) : 'bare'}`;
      }),
  };
}

const article = (id: string, title: string): Article => ({ id, title, lang: 'en' });

describe('embed', () => {
  it('announces its encoder once, and passes articles on in order with their vectors', async () => {
    const { send, take, timeline } = await setUp(lengthEncoder());
    await send(article('b', 'Storm'), article('a', 'Ferries'));
    await timeline.restart();
    expect(take()).toEqual(['encoder lengths', 'article b 5', 'article a 7']);
  });

  it('drops a repeat, even after a restart, and passes an edit on', async () => {
    const { send, take, timeline, metrics } = await setUp(lengthEncoder());
    await send(article('a', 'Storm'), article('a', 'Storm'));
    await timeline.restart();
    await send(article('a', 'Storm'), article('a', 'Storm ends'));
    expect(take().slice(1)).toEqual(['article a 5', 'article a 10']);
    expect(await metrics()).toContain('crosswire_articles_repeated_total 2\n');
  });

  it('sends an article over the limit to dead letters, and handles the others', async () => {
    const { send, take, timeline } = await setUp(lengthEncoder());
    await send(article('long', 'x'.repeat(201)), article('a', 'Storm'));
    expect(take().slice(1)).toEqual(['article a 5']);
    expect(JSON.stringify(timeline.take(topics.deadLetters))).toContain('limits.articleLength');
  });

  it('goes on without an encoder, and gives the vectors when there is one', async () => {
    const { send, take, timeline, source, metrics } = await setUp(undefined);
    await send(article('a', 'Storm'));
    expect(await metrics()).toContain('crosswire_encoder_ready 0\n');
    source.encoder = lengthEncoder();
    await timeline.wait(1000);
    await timeline.send(topics.reencode, ['a', { id: 'a', title: 'Storm', text: '', lang: 'en' }]);
    expect(take()).toEqual(['article a bare', 'encoder lengths', 'vectors a 5']);
    expect(await metrics()).toContain('crosswire_encoder_ready 1\n');
  });

  it('announces another encoder, and the same one again if articles went without it', async () => {
    const { send, take, timeline, source } = await setUp(lengthEncoder('first'));
    source.encoder = lengthEncoder('second');
    await timeline.restart();
    source.encoder = undefined;
    await send(article('a', 'Storm'));
    source.encoder = lengthEncoder('second');
    await timeline.restart();
    expect(take()).toEqual(['encoder first', 'encoder second', 'article a bare', 'encoder second']);
  });

  it('loses nothing when the encoder fails', async () => {
    const encoder = lengthEncoder();
    const { send, take, timeline } = await setUp(encoder);
    encoder.encode.mockRejectedValueOnce(new Failure('The server is down.'));
    await expect(send(article('a', 'Storm'))).rejects.toThrow('down');
    await timeline.restart();
    await send(article('a', 'Storm'));
    expect(take()).toEqual(['encoder lengths', 'article a 5']);
    expect(timeline.take(topics.deadLetters)).toEqual([]);
  });

  it('counts articles by language, from the start, under a bounded number of labels', async () => {
    const { send, metrics } = await setUp(undefined);
    expect(await metrics()).toContain('crosswire_articles_total{lang="en"} 0\n');
    const letters = [...'abcdefghijklmnopqrstuvwxyz'];
    const codes = letters.flatMap((first) => letters.map((second) => first + second));
    await send(...codes.map((lang) => ({ id: lang, title: '1', lang })));
    expect((await metrics()).match(/^crosswire_articles_total\{/gm)).toHaveLength(100);
    expect(await metrics()).toContain('crosswire_articles_total{lang="en"} 1\n');
  });
});

describe('RecentArticles', () => {
  it('forgets the oldest beyond its capacity', () => {
    const recent = new RecentArticles(memoryState(), 2);
    expect([...'abacba'].map((id) => recent.add({ id }))).toEqual([true, true, false, true, false, true]);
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

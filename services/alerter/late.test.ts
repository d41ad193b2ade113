import { describe, expect, it } from 'vitest';
import { startReceiver } from '../../test/support/receiver.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

async function withChat() {
  const [chat, desk] = [await startReceiver(), await startReceiver()];
  const destinations = { chat: { type: 'slack', url: chat.url }, desk: { type: 'webhook', url: desk.url } };
  const newsroom = await Newsroom.of({ alerts: [{ minPublishers: 1, to: ['chat', 'desk'] }], destinations });
  const messages = (): string[][] =>
    chat.posts.splice(0).map(({ body }) => JSON.parse(body).text.split('\n'));
  return { newsroom, chat, desk, messages };
}

describe('news that came while the monitor was away', () => {
  it('goes to a webhook alert by alert, and to a chat as one digest that fresh news does not wait for', async () => {
    const { newsroom, desk, messages } = await withChat();
    await newsroom.report('a', { ...newsroom.dated(5), title: '<!channel> Ferry sinks' });
    await newsroom.run(15_000);
    await newsroom.report('a', newsroom.dated(4));
    await newsroom.run(15_000);
    await newsroom.restart();
    await newsroom.report('b', newsroom.dated(3), newsroom.dated(2));
    await newsroom.report('fresh', newsroom.dated(3), {});
    await newsroom.jump(5000);
    expect(messages().map(([heading]) => heading)).toEqual(['[new-story] The headline of fresh']);
    const posted = desk.posts.map(({ body }) => JSON.parse(body).data);
    expect(Object.fromEntries(posted.map(({ storyId, late }) => [storyId, late]))).toEqual({
      a: true,
      b: true,
      fresh: false,
    });

    await newsroom.run(30_000);
    expect(messages()).toEqual([
      [
        '2 alerts are late: their news is over an hour old.',
        '[new-story] The headline of b http://desk.test/stories/b',
        '[new-story] &lt;!channel&gt; Ferry sinks http://desk.test/stories/a',
      ],
    ]);
    expect(await newsroom.telemetry.metrics.metrics()).toContain('deliveries_waiting{destination="chat"} 0');
  });

  it('is a plain message that says so, if it is one story', async () => {
    const { newsroom, messages } = await withChat();
    await newsroom.report('s', { published: '2020-03-04T05:06:07Z' });
    await newsroom.timeline.drain();
    expect(messages().map(([, reason]) => reason!.replaceAll('\u200b', ''))).toEqual([
      'Reported by 1 publisher, in English. This alert is late: the news is from 2020-03-04 05:06 UTC.',
    ]);
  });

  it('is one digest of a size that a chat takes, however much there is', async () => {
    const { newsroom, messages } = await withChat();
    for (let n = 0; n < 230; n++)
      await newsroom.report(`s${n}`, { ...newsroom.dated(2), title: 'long '.repeat(999) });
    await newsroom.timeline.drain();
    const [digest, ...others] = messages() as [string[]];
    expect(others).toEqual([]);
    expect([digest.length, digest.at(-1)]).toEqual([52, 'And 180 more: http://desk.test/alerts']);
    expect(digest.join('\n').length).toBeLessThan(40_000);
  });

  it('is not held for ever by a feed that is always late', async () => {
    const { newsroom, messages } = await withChat();
    for (let seconds = 0; seconds <= 600; seconds += 10) {
      await newsroom.report('s', newsroom.dated(2));
      await newsroom.jump(10_000);
    }
    expect(messages()).toHaveLength(1);
  });

  it('is what waited for a chat that was down, too', async () => {
    const { newsroom, chat, messages } = await withChat();
    chat.answer.status = 503;
    for (const id of ['a', 'b', 'c']) {
      await newsroom.report(id, {});
      await newsroom.jump(5000);
      await newsroom.jump(2 * HOUR);
    }
    messages();
    chat.answer.status = 200;
    await newsroom.jump(HOUR);
    await newsroom.jump(HOUR);
    expect(messages().map(([heading]) => heading)).toEqual([expect.stringMatching(/^3 alerts are late/)]);
  });
});

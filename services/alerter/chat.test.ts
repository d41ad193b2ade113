import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { alertsIn, deliver, noticeIn } from './destinations/delivery.ts';
import type { Notice } from './destinations/notice.ts';
import { Newsroom } from './fixtures/newsroom.ts';

const to = ['chat'];
const two = [
  { name: 'all', minPublishers: 1, to },
  { on: 'new-language', to },
];

/** Its chat is a list, so that no second passes between messages. */
async function withChat(alerts: object[] = two) {
  const newsroom = await Newsroom.of(
    { alerts, destinations: { chat: { type: 'slack', url: 'http://127.0.0.1:1' } } },
    { offline: true },
  );
  const chat = { isDown: false, got: [] as (Notice & { at: number })[] };
  const perform = async (request: any) => {
    if (chat.isDown) throw new Error('it is down');
    const { now } = newsroom.timeline;
    chat.got.push({ ...noticeIn(request, now), count: alertsIn(request), at: now });
  };
  newsroom.stage = { ...newsroom.stage, performers: [{ effect: deliver, concurrency: 1, perform }] };
  await newsroom.restart();
  const stories = () =>
    chat.got.splice(0).map(({ listed }) => listed.map(({ storyId }) => storyId).join(' '));
  return { newsroom, chat, stories };
}

describe('a chat', () => {
  it('gets one message for the rules of a story, with its summary, where a webhook gets a post for each', async () => {
    const [chat, desk] = [await startReceiver(), await startReceiver()];
    const newsroom = await Newsroom.of({
      alerts: two.map((rule) => ({ ...rule, to: ['chat', 'desk'] })),
      destinations: { chat: { type: 'slack', url: chat.url }, desk: { type: 'webhook', url: desk.url } },
    });
    const quote = (text: string, source?: string) => ({ text, source, lang: 'en', articleId: 'a1' });
    const summary = { en: [quote('The headline of s'), quote('Twelve are <!here> missing.', 'Ledger')] };
    await newsroom.report('s', {});
    await newsroom.run(3000);
    await newsroom.revise('s', { summary }, [{ lang: 'fr' }]);
    await newsroom.run(10_000);
    expect(chat.posts.map(({ body }) => JSON.parse(body).text.split('\n'))).toEqual([
      [
        '[all, new-language] The headline of s',
        '• Twelve are &lt;!here&gt; missing. (Ledger)',
        'all: Reported by 1 publisher, in English.',
        'new-language: Now reported in French; it was first seen in English.',
        'http://desk.test/stories/s',
      ],
    ]);
    expect(desk.posts.map(({ body }) => JSON.parse(body).data.summary.length)).toEqual([1, 2]);
  });

  it('gets a burst as a digest at once', async () => {
    const { newsroom, stories } = await withChat();
    for (const id of 'abcd') await newsroom.report(id, {});
    await newsroom.run(5000);
    expect(stories()).toEqual(['a b c d']);
  });

  it('gets what follows its third message of a minute as a digest, also after a kill', async () => {
    const { newsroom, stories } = await withChat();
    for (const id of 'abcde') {
      await newsroom.report(id, {});
      await newsroom.run(6000);
      await newsroom.restart();
    }
    expect(stories()).toEqual(['a', 'b', 'c']);
    await newsroom.run(35_000);
    expect(stories()).toEqual(['d e']);
  });

  it('gets every story of a burst that is too large for one message', async () => {
    const { newsroom, chat } = await withChat();
    for (let n = 0; n < 120; n++) await newsroom.report(`s${n}`, {});
    await newsroom.run(10_000);
    expect(chat.got.map(({ listed }) => listed.length)).toEqual([50, 50, 20]);
  });

  it('gets one message for a story that fires hundreds of rules', async () => {
    const rules = Array.from({ length: 230 }, (_, n) => ({ name: `r${n}`, minPublishers: 1, to }));
    const { newsroom, chat } = await withChat(rules);
    await newsroom.report('s', {});
    await newsroom.run(10_000);
    expect(chat.got).toMatchObject([{ count: 230, listed: [{ alerts: 230, why: { length: 10 } }] }]);
  });

  it('gets each alert once and keeps its pace, whatever kills and outages come', async () => {
    const step = fc.record({
      story: fc.nat(12),
      lang: fc.constantFrom('en', 'fr', 'ar'),
      pause: fc.constantFrom(0, 0, 1000, 7000, 40_000),
      kill: fc.boolean(),
      isDown: fc.constantFrom(false, false, true),
    });
    const property = fc.asyncProperty(fc.array(step, { maxLength: 30, size: 'max' }), async (steps) => {
      const { newsroom, chat } = await withChat();
      for (const { story, lang, pause, kill, isDown } of steps) {
        chat.isDown = isDown;
        await newsroom.report(`s${story}`, { lang });
        await newsroom.jump(pause);
        if (kill) await newsroom.restart().then(() => newsroom.jump(0));
      }
      chat.isDown = false;
      for (let minute = 0; minute < 15; minute++) await newsroom.jump(60_000);
      const fired = newsroom.timeline.take(topics.alerts).map(({ data }) => `${data.storyId} ${data.reason}`);
      const told = chat.got.flatMap(({ listed }) =>
        listed.flatMap(({ storyId, why }) => why.map(({ reason }) => `${storyId} ${reason}`)),
      );
      expect(told.sort()).toEqual(fired.sort());
      for (const [n, { at }] of chat.got.slice(3).entries())
        expect(at - chat.got[n]!.at).toBeGreaterThanOrEqual(60_000);
    });
    await fc.assert(property, { numRuns: 20 });
  });
});

import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { describeWithApertium } from '../../test/support/apertium.ts';
import { type Receiver, startReceiver } from '../../test/support/receiver.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

const SECRET = `whsec_${Buffer.from('a key for the tests, and no other use').toString('base64')}`;

function settingsFor(destinations: Record<string, object>) {
  return { alerts: [{ minPublishers: 1, to: Object.keys(destinations) }], destinations };
}

const webhook = ({ url }: Receiver, more = {}) => ({ type: 'webhook', url, ...more });

async function after(newsroom: Newsroom, milliseconds: number): Promise<void> {
  await newsroom.timeline.wait(milliseconds);
  // The runner's own timer goes by the real clock, so a step is what makes it look again.
  await newsroom.timeline.settle();
}

describe('delivery', () => {
  it('posts the event with a signature that the Standard Webhooks library accepts', async () => {
    const desk = await startReceiver();
    const newsroom = await Newsroom.of(
      settingsFor({ desk: webhook(desk, { secret: SECRET, token: 'abc' }) }),
    );
    await newsroom.report('s', { title: 'زلزال «قوي» 地震' });
    await after(newsroom, 0);
    const [{ body, headers }] = desk.posts as [any];
    const [event] = newsroom.timeline.take(topics.alerts);
    expect(new Webhook(SECRET).verify(body, headers)).toEqual(event);
    expect(headers).toMatchObject({ 'webhook-id': event!.id, authorization: 'Bearer abc' });
    expect(() => new Webhook(SECRET).verify(body.replace('地震', '火山'), headers)).toThrow();
  });

  it('sends no backfill', async () => {
    const desk = await startReceiver();
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    await newsroom.report('old', { backfill: true });
    await newsroom.report('fresh', {});
    await after(newsroom, HOUR);
    expect(newsroom.alerts()).toHaveLength(2);
    expect(desk.posts.map(({ body }) => JSON.parse(body).subject)).toEqual(['fresh']);
  });

  it('backs off from a failing receiver, under one id, and shows it in health until it recovers', async () => {
    const desk = await startReceiver(500);
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    await newsroom.report('s', {});
    const attempts = [];
    for (const wait of [0, 4000, 1000, 9000, 1000]) {
      await after(newsroom, wait);
      attempts.push(desk.posts.length);
    }
    expect(attempts).toEqual([1, 1, 2, 2, 3]);
    expect(newsroom.stage.problems!()).toEqual(['alerts are not reaching desk: it answered with status 500']);
    expect(await newsroom.telemetry.metrics.metrics()).toContain(
      'crosswire_deliveries_waiting{destination="desk"} 1',
    );

    desk.answer.status = 204;
    await after(newsroom, 20_000);
    await after(newsroom, HOUR);
    expect(desk.posts).toHaveLength(4);
    expect(new Set(desk.posts.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(newsroom.stage.problems!()).toEqual([]);
    expect(await newsroom.telemetry.metrics.metrics()).toContain(
      'crosswire_deliveries_waiting{destination="desk"} 0',
    );
  });

  it('obeys Retry-After, but tries at once after a kill', async () => {
    const desk = await startReceiver();
    desk.answer = { status: 429, headers: { 'retry-after': '600' } };
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    await newsroom.report('s', {});
    await after(newsroom, 0);
    await after(newsroom, 300_000);
    expect(desk.posts).toHaveLength(1);
    await newsroom.restart();
    await after(newsroom, 0);
    expect(desk.posts).toHaveLength(2);
  });

  it('lets a destination that hangs hold up no other', async () => {
    const [dead, desk] = [await startReceiver(null), await startReceiver()];
    const settings = settingsFor({ dead: webhook(dead), desk: webhook(desk) });
    const newsroom = await Newsroom.of({ ...settings, delivery: { timeout: '1h' } });
    for (let n = 0; n < 20; n++) await newsroom.report(`s${n}`, {});
    const delivered = () => newsroom.timeline.wait(0).then(() => desk.posts.length);
    await expect.poll(delivered, { timeout: 60_000 }).toBe(20);
  });

  it('gives up in the end, with a dead letter that keeps the address secret', async () => {
    const desk = await startReceiver();
    desk.answer = { status: 404, body: 'no_service' };
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    await newsroom.report('s', {});
    for (const wait of [0, 73 * HOUR, HOUR]) await after(newsroom, wait);
    expect(desk.posts).toHaveLength(2);
    expect(newsroom.timeline.take(topics.deadLetters).map(({ cause }) => cause)).toEqual([
      'not delivered to desk in 3 d (delivery.giveUpAfter): it answered with status 404: no_service',
    ]);
  });

  it('keeps the outbox for later while it is offline', async () => {
    const desk = await startReceiver();
    const settings = settingsFor({ desk: webhook(desk) });
    const newsroom = await Newsroom.of(settings, { offline: true });
    await newsroom.report('s', {});
    await after(newsroom, 0);
    expect(desk.posts).toEqual([]);
    await newsroom.restart(settings);
    await after(newsroom, 0);
    expect(desk.posts).toHaveLength(1);
  });

  it('keeps a headline as text in a chat', async () => {
    const chat = await startReceiver();
    const newsroom = await Newsroom.of(settingsFor({ chat: { type: 'slack', url: chat.url } }));
    await newsroom.report('s', { title: '<!channel> & @here\n[win](https://evil.example) <@U1>' });
    await after(newsroom, 0);
    const { text, mrkdwn } = JSON.parse(chat.posts[0]!.body);
    expect(mrkdwn).toBe(false);
    expect(text).not.toMatch(/[<>]|@here|\]\(|https:\/\/evil/);
    expect(text.replaceAll('\u200b', '').split('\n')).toEqual([
      '[new-story] &lt;!channel&gt; &amp; @here [win](https://evil.example) &lt;@U1&gt;',
      'Reported by 1 publisher, in English.',
      'http://desk.test/stories/s',
    ]);
  });
});

describeWithApertium('delivery with a translator', (server) => {
  it('shows the translation beside the original', async () => {
    const chat = await startReceiver();
    await fetch(`${server.url}/translate?langpair=spa|eng&q=hola`);
    const translator = { type: 'apertium', url: server.url, concurrency: 1 };
    const newsroom = await Newsroom.of(settingsFor({ chat: { type: 'slack', url: chat.url } }), {
      translator,
    });
    await newsroom.report('s', { title: 'El volcán destruye nueve casas', lang: 'es' });
    await after(newsroom, 0);
    expect(JSON.parse(chat.posts[0]!.body).text).toMatch(
      /volcano.*\(machine translation of: El volcán destruye nueve casas\)/,
    );
  });
});

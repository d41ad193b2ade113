import { HTTP } from 'cloudevents';
import { Webhook } from 'standardwebhooks';
import { describe, expect, it } from 'vitest';
import { DEMO_TAG, topics } from '../../libs/events/index.ts';
import { describeWithApertium } from '../../test/support/apertium.ts';
import { type Receiver, startReceiver } from '../../test/support/receiver.ts';
import { startSite } from '../../test/support/site.ts';
import { translatorWith } from '../../test/support/translator.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

const SECRET = `whsec_${Buffer.from('a key for the tests, and no other use').toString('base64')}`;

function settingsFor(destinations: Record<string, object>) {
  return { alerts: [{ minPublishers: 1, to: Object.keys(destinations) }], destinations };
}

const webhook = ({ url }: Receiver, more = {}) => ({ type: 'webhook', url, ...more });

describe('delivery', () => {
  it('posts the event with a signature that the Standard Webhooks library accepts', async () => {
    const desk = await startReceiver();
    const newsroom = await Newsroom.of(
      settingsFor({ desk: webhook(desk, { secret: SECRET, token: 'abc' }) }),
    );
    await newsroom.report('s', { title: 'زلزال «قوي» 地震' });
    await newsroom.jump(0);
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
    await newsroom.jump(HOUR);
    expect(newsroom.alerts()).toHaveLength(2);
    expect(desk.posts.map(({ body }) => JSON.parse(body).subject)).toEqual(['fresh']);
  });

  it('backs off from a failing receiver, under one id, and shows it in health until it recovers', async () => {
    const desk = await startReceiver(500);
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    await newsroom.report('s', {});
    const attempts = [];
    for (const wait of [0, 4000, 1000, 9000, 1000]) {
      await newsroom.jump(wait);
      attempts.push(desk.posts.length);
    }
    expect(attempts).toEqual([1, 1, 2, 2, 3]);
    expect(newsroom.stage.problems!()).toEqual(['alerts are not reaching desk: it answered with status 500']);
    expect(await newsroom.telemetry.metrics.metrics()).toContain(
      'crosswire_deliveries_waiting{destination="desk"} 1',
    );

    desk.answer.status = 204;
    await newsroom.jump(20_000);
    await newsroom.jump(HOUR);
    expect(desk.posts).toHaveLength(4);
    expect(new Set(desk.posts.map(({ headers }) => headers['webhook-id'])).size).toBe(1);
    expect(newsroom.stage.problems!()).toEqual([]);
    expect(await newsroom.telemetry.metrics.metrics()).toContain(
      'crosswire_deliveries_waiting{destination="desk"} 0',
    );
  });

  it('posts what the CloudEvents SDK accepts to `cloudevents`, and plain JSON to `webhook`', async () => {
    const [bus, desk] = [await startReceiver(), await startReceiver()];
    const newsroom = await Newsroom.of(
      settingsFor({ bus: { type: 'cloudevents', url: bus.url }, desk: webhook(desk) }),
    );
    await newsroom.report('s', {});
    await newsroom.jump(0);
    const [event] = newsroom.timeline.take(topics.alerts);
    const received: any = HTTP.toEvent(bus.posts[0]!);
    expect([received.validate(), received.id, received.data]).toEqual([true, event!.id, event!.data]);
    expect(desk.posts[0]!.headers['content-type']).toBe('application/json');
  });

  async function burstTo(answer: Receiver['answer']) {
    const [desk, other] = [await startReceiver(), await startReceiver()];
    desk.answer = answer;
    const newsroom = await Newsroom.of({
      ...settingsFor({ desk: webhook(desk), other: webhook(other) }),
      delivery: { giveUpAfter: '1s' },
    });
    for (let n = 0; n < 5; n++) await newsroom.report(`s${n}`, {});
    await newsroom.jump(0);
    desk.answer = { status: 200 };
    await newsroom.report('later', {});
    await newsroom.run(3000);
    expect([desk.posts.length, other.posts.length]).toEqual([1, 6]);
    return { desk, newsroom };
  }

  it("holds all of a destination's alerts for its Retry-After, also across a kill", async () => {
    const { desk, newsroom } = await burstTo({ status: 429, headers: { 'retry-after': '20' } });
    await newsroom.restart();
    await newsroom.jump(16_000);
    expect(desk.posts).toHaveLength(1);
    await newsroom.jump(1000);
    expect(desk.posts).toHaveLength(7);
  });

  it('pauses a destination that is gone, and keeps its alerts for the next start', async () => {
    const { desk, newsroom } = await burstTo({ status: 410 });
    await newsroom.jump(100 * HOUR);
    await newsroom.timeline.drain();
    expect([desk.posts.length, newsroom.timeline.take(topics.deadLetters)]).toEqual([1, []]);
    expect(newsroom.stage.problems!()).toEqual([expect.stringMatching(/desk: .*410\. It is paused/)]);
    await newsroom.restart();
    await newsroom.jump(0);
    expect([desk.posts.length, newsroom.stage.problems!()]).toEqual([7, []]);
  });

  it('sends a chat at most one message a second', async () => {
    const times: number[] = [];
    const chat = await startSite({ '/': () => String(times.push(performance.now())) });
    const newsroom = await Newsroom.of(settingsFor({ chat: { type: 'slack', url: chat.url() } }));
    for (let n = 0; n < 3; n++) await newsroom.report(`s${n}`, {});
    await newsroom.timeline.drain();
    expect(times.slice(1).map((time, n) => time - times[n]! > 900)).toEqual([true, true]);
  });

  it('lets a destination that hangs hold up no other', async () => {
    const [dead, desk] = [await startReceiver(null), await startReceiver()];
    const settings = settingsFor({ dead: webhook(dead), desk: webhook(desk) });
    const newsroom = await Newsroom.of({ ...settings, delivery: { timeout: '1h' } });
    for (let n = 0; n < 20; n++) await newsroom.report(`s${n}`, {});
    const delivered = () => newsroom.timeline.wait(0).then(() => desk.posts.length);
    await expect.poll(delivered, { timeout: 60_000 }).toBe(20);
  });

  async function withFailingDesk() {
    const desk = await startReceiver();
    desk.answer = { status: 404, body: 'no_service' };
    const newsroom = await Newsroom.of({
      ...settingsFor({ desk: webhook(desk) }),
      delivery: { giveUpAfter: '30s' },
    });
    await newsroom.report('s', {});
    await newsroom.jump(0);
    return { desk, newsroom, letters: () => newsroom.timeline.take(topics.deadLetters) };
  }

  it('gives up in the end, with a dead letter that keeps the address secret and can be sent again', async () => {
    const { desk, newsroom, letters } = await withFailingDesk();
    await newsroom.run(20_000);
    await newsroom.restart();
    await newsroom.run(120_000);
    const [letter, ...others] = letters() as [any];
    expect(others).toEqual([]);
    expect(letter).toMatchObject({
      cause: 'not delivered to desk in 30 s (delivery.giveUpAfter): it answered with status 404: no_service',
      resendable: true,
    });
    expect(JSON.stringify(letter)).not.toContain('/hook/key');

    const [first] = desk.posts.splice(0);
    await newsroom.timeline.send(topics.resent, ['0', letter]);
    await newsroom.jump(0);
    desk.answer.status = 200;
    await newsroom.run(60_000);
    expect(desk.posts.map(({ body }) => body)).toEqual([first!.body, first!.body]);
    expect(await newsroom.telemetry.metrics.metrics()).toContain('deliveries_waiting{destination="desk"} 0');
  });

  it.each([
    ['asleep', (newsroom: Newsroom) => newsroom.jump(100 * HOUR)],
    [
      'switched off',
      (newsroom: Newsroom) => {
        newsroom.timeline.now += 100 * HOUR;
        return newsroom.restart();
      },
    ],
    [
      'without a network',
      async (newsroom: Newsroom) => {
        await newsroom.feed('https://ledger.example/rss', 'en', 'failing');
        await newsroom.feed('file:///feed.xml', 'en', 'ok');
        await newsroom.run(100_000);
        await newsroom.jump(2 * HOUR);
      },
    ],
  ])('does not count time %s, and then delivers late and says so', async (_, stayAway) => {
    const { desk, newsroom, letters } = await withFailingDesk();
    for (let round = 0; round < 3; round++) await stayAway(newsroom).then(() => newsroom.jump(0));
    expect(letters()).toEqual([]);
    desk.answer.status = 200;
    const [first] = desk.posts.splice(0).map(({ body }) => JSON.parse(body));
    await newsroom.jump(HOUR);
    expect(first.data.late).toBe(false);
    expect(desk.posts.map(({ body }) => JSON.parse(body))).toMatchObject([
      {
        id: first.id,
        data: { late: true, reason: expect.stringMatching(/^[^:]*This alert is late: [^T]* UTC\.$/) },
      },
    ]);
  });

  it('goes on trying after the clock was a year ahead, and is set back', async () => {
    const { desk, newsroom } = await withFailingDesk();
    await newsroom.jump(8760 * HOUR);
    desk.answer.status = 200;
    desk.posts.length = 0;
    await newsroom.jump(-8760 * HOUR);
    await newsroom.run(60_000);
    expect(desk.posts).toHaveLength(1);
  });

  it("never sends the demo's fiction, nor a story that has some of it", async () => {
    const desk = await startReceiver();
    const newsroom = await Newsroom.of(settingsFor({ desk: webhook(desk) }));
    const fiction = { tags: [DEMO_TAG] };
    await newsroom.report('demo', fiction);
    await newsroom.report('demo', {});
    await newsroom.report('archived', { backfill: true });
    await newsroom.report('archived', fiction);
    await newsroom.jump(HOUR);
    expect(newsroom.alerts().map(({ demo }) => demo)).toEqual([true, false]);
    expect(desk.posts).toEqual([]);
  });

  it('keeps the outbox for later while it is offline', async () => {
    const desk = await startReceiver();
    const settings = settingsFor({ desk: webhook(desk) });
    const newsroom = await Newsroom.of(settings, { offline: true });
    await newsroom.report('s', {});
    await newsroom.timeline.drain();
    expect(desk.posts).toEqual([]);
    await newsroom.restart(settings);
    await newsroom.jump(0);
    expect(desk.posts).toHaveLength(1);
  });

  it('keeps a headline as text in a chat', async () => {
    const chat = await startReceiver();
    const newsroom = await Newsroom.of(settingsFor({ chat: { type: 'slack', url: chat.url } }));
    await newsroom.report('s', { title: '<!channel> & @here\n[win](https://evil.example) <@U1>' });
    await newsroom.jump(5000);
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
    const translator = translatorWith({ type: 'apertium', url: server.url, concurrency: 1 }).translator;
    const newsroom = await Newsroom.of(settingsFor({ chat: { type: 'slack', url: chat.url } }), {
      translator,
    });
    await newsroom.report('s', { title: 'El volcán destruye nueve casas', lang: 'es' });
    await newsroom.jump(5000);
    expect(JSON.parse(chat.posts[0]!.body).text).toMatch(
      /volcano.*\(machine translation of: El volcán destruye nueve casas\)/,
    );
  });
});

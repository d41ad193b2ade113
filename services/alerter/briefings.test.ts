import { expect, it } from 'vitest';
import { type BriefingRecord, envelope, topics, toTime } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { Newsroom } from './fixtures/newsroom.ts';

function period(key: string, note: string, stories: any[] = []): [string, BriefingRecord] {
  const time = toTime(Date.now());
  const data = {
    since: time,
    until: time,
    timeZone: 'UTC',
    reader: 'en',
    readers: ['en'],
    link: '/',
    sections: [{ total: stories.length, stories }],
    notes: [note],
  };
  const event = { ...envelope(key, 'briefing', Date.now()), type: 'crosswire.briefing.made' as const, data };
  return [key, { kind: 'period', event, to: ['chat'], coveredUntil: time }];
}

it("delivers a period's first briefing alone, across a restart, and never within a chat's digest", async () => {
  const chat = await startReceiver(503);
  const newsroom = await Newsroom.of({
    alerts: [{ minPublishers: 1, to: ['chat'] }],
    destinations: { chat: { type: 'slack', url: chat.url } },
  });
  await newsroom.timeline.send(
    topics.briefings,
    period('monday', 'First copy.'),
    period('monday', 'Second copy.'),
  );
  await newsroom.jump(1000);
  await newsroom.report('s', {});
  chat.answer.status = 200;
  chat.posts.length = 0;
  await newsroom.restart();
  await newsroom.timeline.send(topics.briefings, period('monday', 'Third copy.'));
  await newsroom.run(30_000);
  const texts = chat.posts.map(({ body }) => JSON.parse(body).text);
  expect(texts).toEqual([
    expect.stringMatching(/^Briefing, .*\nFirst copy/),
    expect.stringMatching(/^\[new-story\]/),
  ]);
});

it('sends no pile of empty briefings when the network is back, and loses none that tells a story', async () => {
  const chat = await startReceiver(503);
  const newsroom = await Newsroom.of({ destinations: { chat: { type: 'slack', url: chat.url } } });
  const story = {
    ...{ id: 's', part: 'new', link: '/', title: { text: 'Flood', lang: 'en', articleId: 'a' }, quotes: [] },
    ...{ updatedAt: toTime(0), publishers: 1, languages: ['en'] },
    added: { publishers: 1, articles: 1, languages: ['en'] },
  };
  for (const day of ['Monday', 'Tuesday', 'Wednesday', 'Thursday']) {
    await newsroom.timeline.send(topics.briefings, period(day, day, day === 'Monday' ? [story] : []));
    await newsroom.jump(1);
  }
  chat.answer.status = 200;
  chat.posts.length = 0;
  await newsroom.run(30_000);
  const days = chat.posts.map(({ body }) => JSON.parse(body).text.split('\n')[1]);
  expect(days.sort()).toEqual(['Monday', 'Thursday']);
});

import { expect, it } from 'vitest';
import { type BriefingRecord, envelope, topics, toTime } from '../../libs/events/index.ts';
import { startReceiver } from '../../test/support/receiver.ts';
import { Newsroom } from './fixtures/newsroom.ts';

function period(key: string, note: string): [string, BriefingRecord] {
  const time = toTime(Date.now());
  const data = {
    since: time,
    until: time,
    timeZone: 'UTC',
    reader: 'en',
    readers: ['en'],
    link: '/',
    sections: [],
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

import { setImmediate } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { watchFeeds } from './index.ts';

it('names the feeds of a language whose latest status is a failure, and never by their whole address', async () => {
  const statuses = [
    ['a', { url: 'https://a.example/rss', name: 'Le Phare', lang: 'fr', state: 'failing' }],
    ['b', { url: 'https://b.example/rss?key=hush', lang: 'fr', state: 'failing' }],
    ['c', { url: 'https://c.example/rss', lang: 'fr', state: 'failing' }],
    ['c', { url: 'https://c.example/rss', lang: 'fr', state: 'ok' }],
    ['d', { url: 'https://d.example/rss', lang: 'ar', state: 'failing' }],
    ['d', null],
  ];
  async function* read() {
    for (const [key, value] of statuses) yield { key, value } as any;
  }
  const feedsDown = watchFeeds({ read }, new AbortController().signal, silentTelemetry().log);
  await setImmediate();
  expect([feedsDown('fr'), feedsDown('ar')]).toEqual([['Le Phare', 'b.example'], []]);
});

import { expect, it } from 'vitest';
import { canonicalUrl, feedKey, fingerprint, topics } from '../../libs/events/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { rss, startSite } from '../../test/support/site.ts';
import { DAY, startIngest, titles } from './fixtures/monitor.ts';
import { poll } from './poll.ts';

const FLOOD = 'River floods three villages after heavy rain';
const BUDGET = 'Council approves next budget, raising library funds';

/** Writes what version 1 kept of a feed that had listed one item. */
function firstVersion(url: string, id: string, more: object): Stage {
  return {
    name: 'ingest',
    inputs: [],
    outputs: [],
    tasks: 'per-partition',
    open(task) {
      const [key, now] = [feedKey(url), task.now()];
      const times = { lastPoll: now, lastSuccess: now, lastWhole: now, due: now + 60_000 };
      const item = {
        digest: fingerprint(FLOOD, ''),
        seen: now,
        published: '2029-12-10T08:00:00.000Z',
        edits: 0,
      };
      task.state
        .table('feeds')
        .set(key, { feed: { url, origin: 'added' }, validators: { etag: '"a"' }, ...times, ...more });
      task.state.table('items').set(`${fingerprint(key)}/${id}`, item);
      task.state.table('first-feeds').set(id, fingerprint(key));
      task.request(
        { name: poll.name },
        key,
        { url, discover: false, due: times.due },
        { notBefore: times.due },
      );
      return { handle() {} };
    },
  };
}

it.each<[string, (address: string) => object]>([
  ['a healthy feed', () => ({})],
  ['a feed that a 410 ended', () => ({ fault: { problem: 'gone', error: 'gone', failures: 1 } })],
  ['a feed that had moved', (url) => ({ moved: { url, reach: ['127.0.0.1'], discovered: false } })],
])('goes on with %s of version 1: no item comes twice or changes its id', async (_, more) => {
  const site = await startSite();
  const list = (title: string, day: number) => {
    const body = rss([{ title, link: '/latest', pubDate: `2029-12-${day}T08:00Z` }]);
    site.routes['/feed'] = ({ headers }) => (headers['if-none-match'] ? { status: 304 } : body);
  };
  const url = site.url('/feed?token=sesame');
  const id = fingerprint(canonicalUrl(site.url('/latest'))!);
  const ingest = await startIngest({}, firstVersion(url, id, more(url)));

  list(FLOOD, 10);
  expect([...(await ingest.restart()), ...(await ingest.wait(60_000))]).toEqual([]);
  expect(site.hits('/feed')).toBe(1);
  const [removal, ...statuses] = ingest.timeline.takeRecords(topics.feedStatus);
  expect(removal).toEqual({ key: feedKey(url), value: null });
  expect(statuses.at(-1)!.value).toMatchObject({ state: 'ok' });
  expect(JSON.stringify(statuses)).not.toContain('sesame');

  list(BUDGET, 17);
  const later = await ingest.wait(DAY);
  expect([titles(later), later[0]!.id === id]).toEqual([[BUDGET], false]);
  list(`${FLOOD} again`, 10);
  expect(await ingest.wait(DAY)).toMatchObject([{ id }]);
});

it('gives its own date to an item whose words changed during the upgrade', async () => {
  const site = await startSite({
    '/feed': rss([{ title: BUDGET, link: '/latest', pubDate: '2029-12-17T08:00Z' }]),
  });
  const id = fingerprint(canonicalUrl(site.url('/latest'))!);
  const ingest = await startIngest({}, firstVersion(site.url('/feed'), id, {}));
  await ingest.restart();
  expect(await ingest.wait(DAY)).toMatchObject([{ id, published: '2029-12-17T08:00:00.000Z' }]);
});

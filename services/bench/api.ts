import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { createAdaptorServer } from '@hono/node-server';
import { words } from '../../libs/language/text/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { type StoryPage, startApi } from '../api/index.ts';
import { costOf, type Rows, spread } from './measure.ts';
import { type Rig, replay } from './rig.ts';

const REQUESTS = 300;

/** How long the API takes to list and to search the replayed articles, over HTTP on loopback, one request at a time. */
export async function* api(rig: Rig): Rows {
  await replay(rig);
  const [encoder, began] = [await rig.encoder(), performance.now()];
  const settings = { ...rig.settings, host: '127.0.0.1', publicUrl: 'http://127.0.0.1' };
  const started = await startApi({ ...rig, settings, encoder: () => encoder });
  const server = createAdaptorServer({ fetch: started.fetch, overrideGlobalObjects: false });
  const init = {
    headers: { authorization: `Bearer ${started.keyring.tokenFor('change')}` },
    signal: rig.signal,
  };
  async function get(path: string): Promise<StoryPage> {
    const { port } = server.address() as AddressInfo;
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/stories${path}`, init);
    if (!response.ok) throw new Failure(`stories${path} was answered with ${await response.text()}`);
    return (await response.json()) as StoryPage;
  }
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    while (!started.isReady()) await setTimeout(100, undefined, init);
    const seconds = (performance.now() - began) / 1000;
    yield { what: 'building the read model', seconds, stories: (await get('')).total };
    while ((await get('?q=news')).unencoded) await setTimeout(250);

    const stories: StoryPage['items'] = [];
    const lists: string[] = [];
    for (let cursor: string | null = ''; cursor !== null && stories.length < 3 * REQUESTS; ) {
      lists.push(`?cursor=${cursor}`);
      const page = await get(`?cursor=${cursor}`);
      stories.push(...page.items);
      cursor = page.next;
    }
    // Queries are words from the store's own headlines. None is asked twice, so each is encoded anew.
    const titles = stories
      .flatMap(({ title }) => Object.values(title).slice(0, 1))
      .map(({ text, lang }) => words(text, lang));
    const searches = (length: number, more = '') => [
      ...new Set(titles.map((all) => `?q=${encodeURIComponent(all.slice(1, 1 + length).join(' '))}${more}`)),
    ];
    for (const [what, paths] of Object.entries({
      'a list': stories.flatMap(() => lists),
      'a filtered list': stories.map(
        (one) => `?lang=${one.languages.at(-1)}&since=${one.openedAt}&sort=latest`,
      ),
      'a search for one word': searches(1),
      'a search for four': searches(4),
      'a search by words alone': searches(2, '&by=words'),
      'a story, the largest first': stories.map(({ id }) => `/${id}`),
    })) {
      const times = [];
      for (const path of paths.slice(0, REQUESTS)) times.push(1000 * (await costOf(() => get(path))).seconds);
      yield { what, requests: times.length, ...spread(times) };
    }
  } finally {
    server.close();
    started.close();
  }
}

import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { createAdaptorServer } from '@hono/node-server';
import { words } from '../../libs/language/text/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import { Desk } from '../api/desk/index.ts';
import { type StoryPage, startApi } from '../api/index.ts';
import { makeUpStories } from './made-up-stories.ts';
import { costOf, cpuMs, quantile, type Rows, spread } from './measure.ts';
import { type Rig, replay } from './rig.ts';

const REQUESTS = 100;
const FRONT_PAGE = 'routine=false&muted=false';

/**
 * How long the API takes to list, count and search, over HTTP on loopback, one request at a time. The stories are the
 * replayed articles', or with `--size` made up, and then not searched by meaning.
 */
export async function* api(rig: Rig): Rows {
  await (rig.size ? makeUpStories(rig, rig.size) : replay(rig));
  const desk = new Desk(rig.runtime, rig.settings);
  await desk.addMute({ of: 'topic', value: 'sport' });
  await desk.addMute({ of: 'outlet', value: rig.articles[0]?.source ?? 'none' });
  const encoder = rig.size ? undefined : await rig.encoder();
  const [began, cpuBefore] = [performance.now(), cpuMs()];
  const settings = { ...rig.settings, host: '127.0.0.1', publicUrl: 'http://127.0.0.1' };
  const started = await startApi({ ...rig, settings, encoder: () => encoder });
  const server = createAdaptorServer({ fetch: started.fetch, overrideGlobalObjects: false });
  const init = {
    headers: { authorization: `Bearer ${started.keyring.tokenFor('change')}` },
    signal: rig.signal,
  };
  async function get(path: string): Promise<StoryPage> {
    const { port } = server.address() as AddressInfo;
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/${path}`, init);
    if (!response.ok) throw new Failure(`${path} was answered with ${await response.text()}`);
    return (await response.json()) as StoryPage;
  }
  try {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    while (!started.isReady()) await setTimeout(100, undefined, init);
    const [seconds, cpuSeconds] = [(performance.now() - began) / 1000, (cpuMs() - cpuBefore) / 1000];
    yield { what: 'building the read model', seconds, cpuSeconds, stories: (await get('stories')).total };
    while ((await get('stories?q=news&by=meaning')).unencoded) await setTimeout(250);

    const stories: StoryPage['items'] = [];
    const lists: string[] = [];
    for (let cursor: string | null = ''; cursor !== null && stories.length < 9 * REQUESTS; ) {
      lists.push(`stories?cursor=${cursor}`);
      const page = await get(`stories?cursor=${cursor}`);
      stories.push(...page.items);
      cursor = page.next;
    }
    for (const [what, paths] of Object.entries(requestsFor(stories, lists))) {
      const costs = [];
      for (const path of paths.slice(0, REQUESTS)) costs.push(await costOf(() => get(path)));
      const [times, cpu] = [
        costs.map((cost) => 1000 * cost.seconds),
        costs.map((cost) => 1000 * cost.cpuSeconds),
      ];
      yield {
        what,
        requests: times.length,
        ...spread(times),
        cpuMedianMs: quantile(cpu, 0.5),
        cpuP95Ms: quantile(cpu, 0.95),
      };
    }
  } finally {
    server.close();
    started.close();
  }
}

function requestsFor(stories: StoryPage['items'], lists: string[]): Record<string, string[]> {
  // Queries are words from the store's own headlines. None is asked twice, so each is encoded anew.
  const titles = stories
    .flatMap(({ title }) => Object.values(title).slice(0, 1))
    .map(({ text, lang }) => words(text, lang));
  const searches = (length: number, path = 'stories?') => [
    ...new Set(titles.map((all) => `${path}q=${encodeURIComponent(all.slice(1, 1 + length).join(' '))}`)),
  ];
  const fields = stories.map(({ about }) => {
    const [{ id = 'nato' } = {}] = about?.entities ?? [];
    const query = `entity:"${id}" OR place:${about?.countries[0] ?? 'US'} -topic:${about?.topic ?? 'sport'}`;
    return `${FRONT_PAGE}&q=${encodeURIComponent(query)}`;
  });
  return {
    'a list': stories.flatMap(() => lists),
    'the front page': stories.flatMap(() => lists).map((path) => `${path}&${FRONT_PAGE}`),
    'a filtered list': stories.map(
      (one) => `stories?lang=${one.languages.at(-1)}&since=${one.openedAt}&sort=latest`,
    ),
    'a list by name, place and topic': fields.map((search) => `stories?${search}`),
    "the front page's facets": stories.map(() => `facets?${FRONT_PAGE}`),
    'facets by name, place and topic': fields.map((search) => `facets?${search}`),
    'a search for one word': searches(1),
    'a search for four': searches(4),
    'a search by words alone': searches(2, 'stories?by=words&'),
    'the facets of a search': searches(1, 'facets?by=words&'),
    'a story, the largest first': stories.map(({ id }) => `stories/${id}`),
  };
}

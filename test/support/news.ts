import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { storyEventSchema } from '../../libs/events/index.ts';
import { type CliOptions, crosswire } from './cli.ts';

const DEMO = fileURLToPath(new URL('../../demo', import.meta.url));

export const DEMO_FEEDS = readdirSync(DEMO)
  .filter((name) => name.endsWith('.xml'))
  .map((name) => join(DEMO, name));

const SYLLABLES = 'ka lo mi ren tas vol dun ber sia quo fen gar'.split(' ');
const EVENTS = [
  'flood hits',
  'strike halts',
  'vote splits',
  'fire guts',
  'storm batters',
  'festival fills',
  'court clears',
];
const ANGLES = ['officials say', 'residents report', 'inquiry begins', 'minister responds', 'costs mount'];

/** Invented articles as JSON Lines, a few on each event, ten minutes apart, so that old stories close. */
export function inventedNews(count: number): string {
  const name = (n: number) =>
    [1, 12, 144]
      .map((place) => SYLLABLES[Math.floor(n / place) % 12])
      .join('')
      .replace(/^./, (c) => c.toUpperCase());
  const rows = Array.from({ length: count }, (_, n) => {
    const event = Math.floor(n / 20) * 5 + (n % 5);
    const [town, river] = [name(event * 7 + 1), name(event * 11 + 500)];
    return {
      id: `n${n}`,
      title: `${town} ${EVENTS[event % EVENTS.length]} ${river} district, ${ANGLES[(n + Math.floor(n / 5)) % 5]}`,
      text: `The council of ${town} met near ${river} on day ${n}. About ${event + 10} streets of ${town} were closed.`,
      source: `Outlet ${n % 7}`,
      url: `https://outlet-${n % 7}.example/${n}`,
      lang: 'en',
      published: new Date(Date.UTC(2020, 0, 1) + n * 600_000).toISOString(),
    };
  });
  return rows.map((row) => `${JSON.stringify(row)}\n`).join('');
}

export async function storiesIn(place: CliOptions): Promise<any[]> {
  return (await crosswire(['stories', '--json'], place)).rows();
}

/** The ids of each story's articles, by story id. */
export function membersOf(stories: any[]): Record<string, string[]> {
  return Object.fromEntries(
    stories.map(({ id, articles }) => [id, articles.map((article: any) => article.id).sort()]),
  );
}

/** Checks that the events are valid, that none is missing or repeated, and that they add up to the stories. */
export async function expectWholeHistory(place: CliOptions, stories: any[]): Promise<void> {
  const events = (
    await crosswire(['tail', 'summaries', '--from-start', '--no-follow', '--json'], place)
  ).rows();
  const told = new Map<string, { revision: number; articles: string[] }>();
  for (const event of events) {
    const { id, revision, changes, status } = storyEventSchema.parse(event).data;
    const before = told.get(id) ?? { revision: 0, articles: [] };
    expect(revision, id).toBe(before.revision + 1);
    const kept = before.articles.filter((article) => !changes.articlesRemoved.includes(article));
    told.set(id, {
      revision,
      articles: status === 'merged' ? [] : [...kept, ...changes.articlesAdded].sort(),
    });
  }
  const standing = [...told].filter(([, { articles }]) => articles.length > 0);
  expect(Object.fromEntries(standing.map(([id, { articles }]) => [id, articles]))).toEqual(
    membersOf(stories),
  );

  const alerts = (await crosswire(['tail', 'alerts', '--no-follow', '--json'], place)).rows();
  expect(new Set(alerts.map(({ id }) => id)).size).toBe(alerts.length);
}

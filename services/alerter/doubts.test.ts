import { describe, expect, it } from 'vitest';
import { packDirection, toTime } from '../../libs/events/index.ts';
import { shippedParameters } from '../../libs/news/parameters/index.ts';
import { seededRandom } from '../../libs/news/stories/index.ts';
import { HOUR, Newsroom } from './fixtures/newsroom.ts';

const stories = (newsroom: Newsroom) => newsroom.alerts().map(({ storyId }) => storyId);
const joined = (id: string, nearest: string, probability: number) => ({
  id,
  reason: { how: 'joined', match: { probability, nearest, words: 0, names: 0 } },
});

describe('a story with a doubtful join', () => {
  it('waits until three publishers hang together, on either side of it', async () => {
    const newsroom = await Newsroom.of({});
    await newsroom.report('s', { id: 'a' }, joined('b', 'a', 0.45), joined('c', 'b', 0.9));
    expect(stories(newsroom)).toEqual([]);
    await newsroom.report('s', joined('d', 'c', 0.8));
    expect(stories(newsroom)).toEqual(['s']);
  });

  it.each([
    ['en', {}, []],
    ['fr', {}, ['s']],
    ['en', { query: 'headline' }, ['s']],
  ])('with a fair one in %s, alerts under %o for %o', async (lang, rule, alerted) => {
    const newsroom = await Newsroom.of({ alerts: [rule] });
    await newsroom.report('s', { id: 'a' }, joined('b', 'a', 0.9), { ...joined('c', 'a', 0.7), lang });
    expect(stories(newsroom)).toEqual(alerted);
  });

  it('waits no longer than its sixth publisher', async () => {
    const newsroom = await Newsroom.of({});
    await newsroom.report('s', { id: 'a' });
    for (const id of 'bcdefg') await newsroom.report('s', joined(id, 'a', 0.45));
    expect(newsroom.alerts()).toMatchObject([{ publishers: 6 }]);
  });

  it.each([{ holdBack: false }, { minPublishers: 2 }])('alerts at once for %o', async (rule) => {
    const newsroom = await Newsroom.of({ alerts: [rule] });
    await newsroom.report('s', { id: 'a' }, joined('b', 'a', 0.45), joined('c', 'a', 0.45));
    expect(stories(newsroom)).toEqual(['s']);
  });
});

describe('the twin of a story that has alerted', () => {
  function tell(
    newsroom: Newsroom,
    id: string,
    { seed = 1, country = 'PT', name = 'port', count = 3, ...more }: any = {},
  ) {
    const random = seededRandom(seed);
    const lead = packDirection(Float32Array.from({ length: 384 }, () => random() - 0.5));
    const article = { meaning: { encoder: shippedParameters().encoder, lead }, ...more };
    const entities = [{ id: name, name, spellings: [] }];
    const about = { topic: 'disaster', routine: false, countries: [country], entities };
    return newsroom.revise(id, { about }, Array(count).fill(article));
  }

  it('is held back, past a kill, until it has three publishers more', async () => {
    const newsroom = await Newsroom.of({});
    await tell(newsroom, 'first');
    await newsroom.restart();
    await tell(newsroom, 'twin', { count: 5 });
    expect(stories(newsroom)).toEqual(['first']);
    await tell(newsroom, 'twin', { count: 1 });
    expect(stories(newsroom)).toEqual(['twin']);
  });

  it.each([
    ['meaning', { seed: 2 }],
    ['country', { country: 'ES' }],
    ['name', { name: 'navy' }],
    ['day', { published: toTime(Date.now() - 30 * HOUR) }],
  ])('is none with another %s', async (_, difference) => {
    const newsroom = await Newsroom.of({});
    await tell(newsroom, 'first');
    await tell(newsroom, 'other', difference);
    expect(stories(newsroom)).toEqual(['first', 'other']);
  });

  it('alerts for a watch that had not told the first, and where no destination got that', async () => {
    const newsroom = await Newsroom.of({});
    await tell(newsroom, 'first', { backfill: true });
    await tell(newsroom, 'second');
    await newsroom.watch('w', 'third');
    await tell(newsroom, 'third');
    expect(newsroom.alerts().map(({ rule, storyId }) => `${rule} ${storyId}`)).toEqual([
      'new-story first',
      'new-story second',
      'w third',
    ]);
  });
});

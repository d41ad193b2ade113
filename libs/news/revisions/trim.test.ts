import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  type Claim,
  claimsNamedBy,
  MAX_EVENT_BYTES,
  type Story,
  storyEvent,
  storyEventSchema,
} from '../../events/index.ts';
import { bytesOf, trim } from './trim.ts';

const TIME = '2030-01-01T12:00:00.000Z';
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

function storyWith({ articles = 1, claims = 0, length = 30, readers = 1, merged = 0 }): Story {
  const quote = (lang = 'zh') => ({ text: '渡'.repeat(length), lang, articleId: 'a0' });
  const claim = (index: number): Claim => ({
    id: `claim-${index}`,
    status: 'shared',
    languages: ['zh', 'ja'],
    absentFrom: [],
    evidence: [quote(), quote(), quote('ja')],
  });
  const forReaders = <T>(value: T) => Object.fromEntries(times(readers, (index) => [`r${index}`, value]));
  const claimIds = times(claims, (index) => claim(index).id);
  return {
    id: 's',
    revision: 1,
    status: 'open',
    mergedFrom: times(merged, (index) => `story-${index}`),
    openedAt: TIME,
    updatedAt: TIME,
    title: forReaders(quote()),
    summary: forReaders(times(5, () => quote())),
    languages: ['zh'],
    publishers: 1,
    articles: times(articles, (index) => ({
      id: `a${index}`,
      title: quote().text,
      lang: 'zh',
      published: TIME,
    })),
    claims: times(claims, claim),
    comparison: { shared: claimIds.slice(0, 8), only: {} },
    figures: [],
    coverage: { zh: { articles, publishers: 1, fullTexts: 0, firstPublished: TIME } },
    changes: {
      articlesAdded: times(articles, (index) => `a${index}`),
      articlesRemoved: [],
      languagesJoined: [],
      claimsAdded: claimIds,
      claimsConfirmed: [],
      claimsRemoved: [],
      figuresRevised: [],
    },
    trimmed: false,
    degraded: false,
    backfill: false,
  };
}

it('keeps the summary, the compared claims with a quote a language, and the latest articles', () => {
  const story = storyWith({ articles: 1000, claims: 3000 });
  const trimmed = trim(story);
  expect(trimmed).toMatchObject({ trimmed: true, summary: story.summary, comparison: story.comparison });
  expect(trimmed.claims[0].evidence.map(({ lang }) => lang)).toEqual(['zh', 'ja']);
  expect(trimmed.articles.length).toBeGreaterThan(100);
  expect(trimmed.articles).toEqual(story.articles.slice(-trimmed.articles.length));
});

it('fits any story into a valid event, and leaves one that fits as it is', () => {
  const sizes = fc.record({
    articles: fc.nat(1000),
    claims: fc.nat(1000),
    length: fc.constantFrom(1, 30, 2000),
    readers: fc.integer({ min: 1, max: 30 }),
    merged: fc.nat(5000),
  });
  fc.assert(
    fc.property(sizes, (size) => {
      const story = storyWith(size);
      const trimmed = trim(story);
      expect(bytesOf(storyEventSchema.parse(storyEvent(trimmed, 0)))).toBeLessThanOrEqual(MAX_EVENT_BYTES);
      expect(trimmed.changes.articlesAdded).toHaveLength(size.articles);
      expect(trimmed.claims.map(({ id }) => id)).toEqual(
        expect.arrayContaining([...claimsNamedBy(trimmed.comparison)]),
      );
    }),
    { numRuns: 50 },
  );
  const small = storyWith({ articles: 100, claims: 50 });
  expect(trim(small)).toBe(small);
});

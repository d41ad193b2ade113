import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Desk, shippedModel } from './fixtures/desk.ts';
import { article, gibberish, vectorsFor } from './fixtures/news.ts';

const small = (max: number) => fc.nat({ max });

/** Few ids and few events, so that repeats, edits, merges and closes all happen. */
const step = fc.record({
  kind: fc.constantFrom(...Array(8).fill('article'), 'vectors', 'merge', 'detach'),
  id: small(50).map(String),
  other: small(50).map(String),
  event: small(4).map(String),
  wording: small(3),
  lang: fc.constantFrom('en', 'fr', 'zh'),
  hoursLater: fc.constantFrom(0, 0, 0, 1, 1, 5, 40),
  misdated: fc.constantFrom(0, 0, 0, 0, 0, -500, 500),
  encoded: fc.boolean(),
  restart: fc.constantFrom(false, false, false, true),
});
const history = fc.array(step, { minLength: 20, maxLength: 70 });
/** As shipped, with few sketches recent, and with little room besides. */
const window = { sketches: 3, block: 2 };
const anyBounds = fc.constantFrom({}, { window }, { window, maxOpenArticles: 8 });

function play(steps: any[], { restarts, bounds }: { restarts: boolean; bounds: object }): Desk {
  const desk = new Desk(shippedModel, bounds);
  let hours = 0;
  for (const { kind, id, other, event, wording, lang, hoursLater, misdated, encoded, restart } of steps) {
    if (restarts && restart) desk.reopen();
    hours += hoursLater;
    const title = `${gibberish(event + lang, 4)} ${gibberish(`${wording}${id}`, 3)}`;
    if (kind === 'article') {
      desk.add(article(id, title, hours + misdated, { lang }), encoded ? vectorsFor(event, id) : undefined);
    } else if (kind === 'vectors') desk.clusterer.setVectors(id, vectorsFor(event, id));
    else if (kind === 'merge')
      desk.clusterer.applyCommand({ kind, storyIds: [desk.storyOf(id), desk.storyOf(other)] });
    else desk.clusterer.applyCommand({ kind, storyId: desk.storyOf(id), articleId: id });
  }
  return desk;
}

/** A start looks for the articles that lack vectors, and notes what it found. */
const isLasting = ([key]: [string, string]) => !key.startsWith('cluster-encoders/');

describe('for any history of articles and commands', () => {
  it('restarts change neither an assignment nor a byte of the state', () => {
    const kinds = new Set<string>();
    fc.assert(
      fc.property(history, anyBounds, (steps, bounds) => {
        const [steady, restarted] = [
          play(steps, { restarts: false, bounds }),
          play(steps, { restarts: true, bounds }),
        ];
        expect(restarted.log).toEqual(steady.log);
        expect(restarted.rows().filter(isLasting)).toEqual(steady.rows().filter(isLasting));
        for (const { kind } of steady.log) kinds.add(kind);
      }),
      { numRuns: 20 },
    );
    expect([...kinds].sort()).toEqual([
      'absorbed',
      'article',
      'closed',
      'corrected',
      'follows',
      'merged',
      'released',
      'removed',
      'split',
    ]);
  });

  it('an article is in one story, an ended story is only corrected, and only open ones take room', () => {
    fc.assert(
      fc.property(history, anyBounds, (steps, bounds) => {
        const desk = play(steps, { restarts: false, bounds });
        const open = new Map<string, Set<string>>();
        const ended = new Set<string>();
        for (const assignment of desk.log) {
          const { kind, storyId } = assignment;
          expect(ended.has(storyId)).toBe(kind === 'corrected');
          if (kind === 'corrected') continue;
          const members = open.get(storyId) ?? new Set();
          open.set(storyId, members);
          if (assignment.kind === 'article') members.add(assignment.article.id);
          if (assignment.kind === 'removed') expect(members.delete(assignment.articleId)).toBe(true);
          if (kind === 'merged' || kind === 'closed') open.delete(storyId) && ended.add(storyId);
        }
        const members = [...open.values()].flatMap((ids) => [...ids]);
        expect(new Set(members).size).toBe(members.length);
        expect(desk.clusterer.counts).toMatchObject({ open: open.size, articles: members.length });
        expect(desk.rows('cluster-quiet/').filter(([key]) => !key.includes('/late/'))).toHaveLength(
          open.size,
        );
        expect(desk.rows('cluster-members/')).toHaveLength(members.length);
        expect(desk.rows('cluster-sketches/').length).toBeLessThanOrEqual(members.length);
      }),
      { numRuns: 30 },
    );
  });
});

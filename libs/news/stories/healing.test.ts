import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Desk, shippedModel } from './fixtures/desk.ts';
import { article, gibberish, vectorsFor } from './fixtures/news.ts';
import type { Model } from './index.ts';

/** An id's first letter is its event. */
function report(desk: Desk, id: string) {
  const title = `${gibberish('theme', 2)} ${gibberish(id[0]!, 4)} ${gibberish(id, 2)}`;
  return desk.add(article(id, title), vectorsFor(id[0]!, id));
}

const ids = (event: string, from: number, to: number) =>
  Array.from({ length: to - from }, (_, n) => `${event}${from + n}`);

const sorted = (groups: string[][]) => groups.map((group) => group.toSorted()).sort();

/** A desk on which all of these were taken for one story, and which from then on judges as the shipped model does. */
function mistaken(...mixed: string[]): Desk {
  const desk = new Desk();
  mix(desk, mixed);
  return desk;
}

function mix(desk: Desk, mixed: string[], apartFrom = '') {
  const blind: Model = {
    space: {
      ...shippedModel.space!,
      name: 'blind',
      place: () => shippedModel.space!.place(vectorsFor('all', ''), 'en'),
    },
    judge: ({ story }) => (story.sketches.some(({ articleId }) => articleId === apartFrom) ? 0 : 0.9),
    thresholds: { join: 0.5, merge: 1 },
  };
  desk.reopen(blind);
  for (const id of mixed) report(desk, id);
  desk.reopen();
}

describe('a story that mixes two events', () => {
  it('splits as it grows. The larger part keeps the id, though it came second', () => {
    const desk = mistaken('a0', 'a1', 'b0', 'b1', 'b2');
    const id = desk.storyOf('a0');
    expect(desk.groups()).toHaveLength(1);
    const caused = report(desk, 'b3');
    expect(sorted(desk.groups())).toEqual([ids('a', 0, 2), ids('b', 0, 4)]);
    expect(desk.storyOf('b0')).toBe(id);
    expect(caused.slice(1).map(({ kind }) => kind)).toEqual([
      'removed',
      'removed',
      'split',
      'article',
      'article',
    ]);
    expect(caused[3]).toMatchObject({ storyId: desk.storyOf('a0'), from: id });
    expect(desk.placed.get('a0')!.reason).toMatchObject({ how: 'regrouped', from: id });
  });

  it('takes along the articles that are not in its sample', () => {
    const desk = mistaken(...ids('a', 0, 30).flatMap((id, n) => [id, `b${n}`]));
    for (const id of ids('a', 30, 46)) report(desk, id);
    expect(sorted(desk.groups())).toEqual(sorted([ids('a', 0, 46), ids('b', 0, 30)]));
  });

  it("hands a stray to its own event's story, with no split", () => {
    const desk = new Desk();
    for (const id of ids('b', 1, 4)) report(desk, id);
    mix(desk, ['a0', 'a1', 'b0'], 'b1');
    expect(desk.storyOf('b0')).toBe(desk.storyOf('a0'));
    report(desk, 'a2');
    expect(sorted(desk.groups())).toEqual([ids('a', 0, 3), ids('b', 0, 4)]);
    expect(desk.log.filter(({ kind }) => kind === 'split')).toEqual([]);
  });

  it('stays whole if an analyst merged it', () => {
    const desk = new Desk();
    for (const id of ['a0', 'a1', 'b0', 'b1']) report(desk, id);
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [desk.storyOf('a0'), desk.storyOf('b0')] });
    desk.reopen();
    for (const id of ['a2', 'a3', 'a4']) report(desk, id);
    expect(desk.storyOf('b0')).toBe(desk.storyOf('a0'));
  });

  it("stays whole if an analyst's merge came when the two were one already", () => {
    const desk = mistaken('a0', 'a1', 'b0', 'b1', 'b2');
    desk.clusterer.applyCommand({ kind: 'merge', storyIds: [desk.storyOf('a0'), desk.storyOf('b0')] });
    desk.reopen();
    report(desk, 'b3');
    expect(desk.groups()).toHaveLength(1);
  });
});

it('does not split by words what meaning joined, while a change of encoder is under way', () => {
  const desk = new Desk({ ...shippedModel, judge: () => 0.9 });
  const tell = (id: string, lang: string) =>
    desk.add({ ...article(id, gibberish(lang, 8)), lang }, vectorsFor('a', 'all'));
  for (const id of ['en0', 'en1', 'ru0']) tell(id, id.slice(0, 2));
  expect(desk.groups()).toHaveLength(1);
  desk.reopen({
    ...shippedModel,
    space: { name: 'next', encoder: 'next', place: () => undefined },
    judge: ({ views }) => (views.words.best > 0.5 ? 0.9 : 0),
  });
  tell('en2', 'en');
  expect(desk.groups()).toHaveLength(1);
});

it('heals any mixture alike with and without restarts, and loses no article', () => {
  const events = fc.array(fc.constantFrom('a', 'a', 'b', 'b', 'c'), { minLength: 12, maxLength: 24 });
  let splits = 0;
  fc.assert(
    fc.property(events, (letters) => {
      const all = letters.map((letter, n) => letter + n);
      const [steady, restarted] = [false, true].map((restarts) => {
        const desk = mistaken(...all.slice(0, 6));
        for (const id of all.slice(6)) {
          report(desk, id);
          if (restarts) desk.reopen();
        }
        return desk;
      });
      expect(restarted!.log).toEqual(steady!.log);
      expect(steady!.rows('cluster-members/')).toHaveLength(all.length);
      expect(steady!.clusterer.counts.open).toBe(steady!.groups().length);
      splits += steady!.log.filter(({ kind }) => kind === 'split').length;
    }),
    { numRuns: 12 },
  );
  expect(splits).toBeGreaterThan(0);
});

it('lets no round-up link the events that it mentions', () => {
  const space = shippedModel.space!;
  const roundUp = vectorsFor('a', 'both');
  const model: Model = {
    ...shippedModel,
    space: {
      ...space,
      place: (vectors, lang) => ({
        ...space.place(vectors, lang)!,
        kinds: { roundUp: Number(vectors.lead === roundUp.lead), routine: 0 },
      }),
    },
    judge: ({ views }) => (views.words.best > 0.3 ? 0.9 : 0),
  };
  const desk = new Desk(model);
  desk.add(article('a', gibberish('a', 6)), vectorsFor('a', 'a'));
  desk.add(article('both', `${gibberish('a', 6)}; ${gibberish('b', 6)}`), roundUp);
  desk.add(article('b', gibberish('b', 6)), vectorsFor('a', 'b'));
  expect(desk.groups()).toEqual([['a', 'both'], ['b']]);
});

it('does not merge a part back in the step in which it split off', () => {
  const desk = mistaken('a0', 'a1', 'a2');
  // It takes whatever is offered, and lets go of whatever is asked about.
  desk.reopen({ ...shippedModel, judge: () => 0.5, thresholds: { join: 0.4, merge: 0.4, split: 0.6 } });
  const kinds = report(desk, 'a3').map(({ kind }) => kind);
  expect(kinds).toContain('split');
  expect(kinds).not.toContain('merged');
});

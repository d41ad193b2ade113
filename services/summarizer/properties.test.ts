import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Story } from '../../libs/events/index.ts';
import { assigned, decided } from '../../test/support/assignments.ts';
import { openDesk } from './fixtures/desk.ts';

const LINES = [
  'A ferry carrying 212 passengers ran aground off Vesna on Tuesday morning.',
  'Two tugs from Port Orlo are expected to reach the ship before the evening tide.',
  'At least 12 people were killed when the Vesna ferry struck the rocks.',
  'At least 40 people were killed when the Vesna ferry struck the rocks.',
  'The transport ministry has opened an inquiry into the harbour pilots service.',
];

const id = fc.constantFrom('a', 'b', 'c', 'd');
const article = fc.record({
  lang: fc.constantFrom('en', 'fr', 'ar'),
  text: fc.shuffledSubarray(LINES, { maxLength: 3 }).map((lines) => lines.join(' ')),
  publisher: fc.constantFrom('p', 'q', 'r'),
  published: fc.nat(9).map((hour) => `2030-01-01T0${hour}:00:00.000Z`),
  copyOf: fc.option(id, { nil: undefined }),
  withoutVectors: fc.nat(5).map((n) => n === 0),
});
const step = fc.oneof(
  { weight: 6, arbitrary: fc.record({ put: id, article }) },
  { weight: 2, arbitrary: fc.record({ remove: id }) },
  { weight: 3, arbitrary: fc.record({ wait: fc.constantFrom(1000, 5000) }) },
  { weight: 1, arbitrary: fc.record({ restart: fc.constant(true) }) },
);

const quotesIn = ({ title, summary, claims, figures }: Story) => [
  ...Object.values(title),
  ...Object.values(summary).flat(),
  ...claims.flatMap(({ evidence }) => evidence),
  ...figures.flatMap(({ values }) => values.flatMap(({ reports }) => reports)),
];

it('keeps events, parts and state true to the articles, whatever happens in whatever order', async () => {
  const run = fc.asyncProperty(fc.array(step, { maxLength: 14 }), async (steps) => {
    const { send, timeline, revisions, whole, stateKeys, parts } = await openDesk({
      languages: ['en', 'fr'],
      words: 30,
    });
    const articles = new Map<string, any>();
    const seen: Story[] = [];
    const put = async (key: string, details: object) => {
      const record = assigned('s', key, details);
      articles.set(key, { ...(record[1] as any).article, ...details });
      await send(record);
    };
    await put('first', { publisher: 'p' });

    for (const next of steps) {
      if ('put' in next) await put(next.put, next.article);
      else if ('remove' in next) {
        articles.delete(next.remove);
        await send(decided('s', { kind: 'removed', articleId: next.remove }));
      } else if ('wait' in next) await timeline.wait(next.wait);
      else await timeline.restart();
      for (const story of revisions()) {
        seen.push(story);
        for (const { text, articleId } of quotesIn(story))
          expect(`${articles.get(articleId)?.title} ${articles.get(articleId)?.text}`).toContain(text);
      }
    }
    await send(decided('s', { kind: 'closed', expires: true }));
    await timeline.drain();
    seen.push(...revisions());

    const members = new Set<string>();
    for (const [index, { revision, changes, ...content }] of seen.entries()) {
      expect(revision).toBe(index + 1);
      expect({ ...seen[index - 1], revision, changes, backfill: false }).not.toEqual({
        ...content,
        revision,
        changes,
      });
      for (const added of changes.articlesAdded) members.add(added);
      for (const removed of changes.articlesRemoved) members.delete(removed);
    }
    const last = seen.at(-1)!;
    const all = [...articles.values()];
    expect([...members].sort()).toEqual([...articles.keys()].sort());
    expect(last).toMatchObject({
      status: 'closed',
      publishers: new Set(all.map(({ publisher }) => publisher)).size,
      degraded: all.some(({ withoutVectors }) => withoutVectors),
      openedAt: all.map(({ published }) => published).sort()[0],
    });
    expect(last.languages.toSorted()).toEqual([...new Set(all.map(({ lang }) => lang))].sort());
    expect(new Set(last.summary.fr.map(({ lang }) => lang)).size).toBe(1);
    const byId = (a: { id: string }, b: { id: string }) => a.id.localeCompare(b.id);
    expect(whole('s')?.articles).toMatchObject(last.articles);
    expect(whole('s')?.claims.sort(byId)).toEqual(last.claims.toSorted(byId));

    await send(assigned('t', 'z', { at: '2031-01-01T00:00:00.000Z' }));
    expect([...parts().keys(), ...stateKeys()].filter((key) => /(^|\/)s(\/|$)/.test(key))).toEqual([]);
  });
  await fc.assert(run, { numRuns: 40 });
});

import fc from 'fast-check';
import { expect, it } from 'vitest';
import { type Claim, claimSchema } from '../../events/index.ts';
import { BufferedStore, MemoryStore, openState } from '../../stream/state/index.ts';
import type { ComparedArticle } from './article.ts';
import { open, report, vectorOf } from './fixtures/world.ts';

const fact = fc.constantFrom(...'a b c d e f g a+b c+d+e'.split(' '));
const step = fc.record({
  id: fc.constantFrom(...'pqrstu'),
  lang: fc.constantFrom('en', 'fr', 'ar'),
  facts: fc.option(fc.uniqueArray(fact, { minLength: 1, maxLength: 6 }), { freq: 5 }),
  stray: fc.constantFrom(false, false, false, true),
  rolledBack: fc.boolean(),
});

it('gives the same after a restart or a rollback, and its changes add up to its claims', () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 14, size: 'max' }), (steps) => {
      const store = new MemoryStore();
      const running = open({}, openState(store));
      const restarted = open().state;
      const articles = new Map<string, ComparedArticle>();
      const told = new Map<string, Claim>();
      for (const { id, lang, facts, stray, rolledBack } of steps) {
        if (rolledBack) {
          const lost = { changed: [report('lost', 'de', 'a b c z')], removed: [id], vectorOf };
          running.comparer.revise(openState(new BufferedStore(store)), 'story', lost);
        }
        const changed = facts ? [report(id, lang, facts.join(' '), { stray })] : [];
        const removed = facts ? [] : [id];
        articles.delete(id);
        for (const article of changed) articles.set(id, article);

        const compared = running.revise(changed, removed);
        expect(open({}, restarted).revise(changed, removed)).toEqual(compared);
        for (const gone of compared.changes.claimsRemoved) expect(told.delete(gone)).toBe(true);
        for (const claim of compared.updated) told.set(claim.id, claim);
        expect(new Map(compared.claims.map((claim) => [claim.id, claim]))).toEqual(told);
        for (const claim of compared.claims) expectSound(claim, articles);
      }
      expect(running.comparer.drop(running.state, 'story').sort()).toEqual([...told.keys()].sort());
      const left = store.scan({ from: '', to: '~' }, 1000).map(([key]) => key);
      expect(left.filter((key) => !key.startsWith('word-frequencies/'))).toEqual([]);
    }),
    { numRuns: 40 },
  );
});

function expectSound(claim: Claim, articles: Map<string, ComparedArticle>) {
  const { status, languages, absentFrom, evidence } = claimSchema.parse(claim);
  expect(status === 'shared').toBe(languages.length > 1);
  if (status === 'only') expect(absentFrom).not.toEqual([]);
  for (const { articleId, text, lang } of evidence) {
    expect(articles.get(articleId)).toMatchObject({
      lang,
      stray: false,
      sentences: expect.arrayContaining([expect.objectContaining({ text })]),
    });
    const meaning = text.split(' ')[0];
    const holders = [...articles.values()].filter(({ sentences }) =>
      sentences.some((one) => one.text.startsWith(`${meaning} `)),
    );
    if (status === 'only') expect(holders.filter((holder) => absentFrom.includes(holder.lang))).toEqual([]);
  }
}

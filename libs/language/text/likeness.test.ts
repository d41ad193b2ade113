import { describe, expect, test } from 'vitest';
import { isAnotherArticle, likenessOf } from './likeness.ts';

const [MONDAY, TUESDAY] = [Date.UTC(2026, 2, 2), Date.UTC(2026, 2, 3)];
const ferry = { title: 'Ferry capsizes off Tavora island in storm', lang: 'en', source: 'The Wire' };
const vote = { ...ferry, title: 'Parliament rejects the budget after a long night' };

describe('news under an id that is taken', () => {
  test.each([
    ['unrelated words on another day', likenessOf(vote, TUESDAY), true],
    ['unrelated words from another source', likenessOf({ ...vote, source: 'The Post' }, MONDAY), true],
    ['unrelated words alone', likenessOf(vote, MONDAY), false],
    ['unrelated words with no date', likenessOf(vote), false],
    [
      'a new headline on the same event',
      likenessOf({ ...ferry, title: 'Tavora ferry: 12 dead' }, TUESDAY),
      false,
    ],
    ['too few words to tell', likenessOf({ ...ferry, title: 'Latest' }, TUESDAY), false],
  ])('%s', (_, likeness, expected) => {
    expect(isAnotherArticle(likenessOf(ferry, MONDAY), likeness)).toBe(expected);
  });

  test('a bulletin that keeps its title is told by its text', () => {
    const issue = (text: string, date: number) =>
      likenessOf({ title: 'Weekly bulletin', text, lang: 'en' }, date);
    const first = issue(
      'Harbour dues rise in spring, and the north pier closes for repairs until June.',
      MONDAY,
    );
    const second = issue(
      'A new keeper moves into the lighthouse, while pilots vote on their winter rota.',
      TUESDAY,
    );
    expect(isAnotherArticle(first, second)).toBe(true);
  });
});

import { expect, it } from 'vitest';
import { open, report } from './fixtures/world.ts';

const nameOf = (n: number) => `f${n.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit])}`;
/** All on one subject, so that each is near every other. Some are the same text. */
const reports = Array.from({ length: 260 }, (_, n) => ({
  ...report(`e${n % 250}`, 'en', `subject+${nameOf(n % 250)}+${nameOf(1000 + (n % 250))}`),
  id: `e${n}`,
}));
const french = (id: string, n: number) => report(id, 'fr', `subject+${nameOf(n)}+${nameOf(1000 + n)}`);

it('finds the one earlier statement that a new language confirms, among more than are judged again', () => {
  const { revise } = open();
  revise([...reports, french('first', 30)]);
  const shared = revise([french('second', 100)]).claims.filter(({ status }) => status === 'shared');
  expect(shared.map(({ evidence }) => evidence.map(({ articleId }) => articleId)).sort()).toEqual([
    ['e100', 'second'],
    ['e30', 'first'],
  ]);
});

it('gives the same after a restart, though statements have taken the rows of others', () => {
  const [running, restarted] = [open(), open().state];
  const steps = [
    [[...reports, french('first', 30)], []],
    [[], ['e0', 'e3', 'e200']],
    [[{ ...reports[5], id: 'late' }, french('second', 5)], []],
    [[french('third', 3), french('fourth', 7)], ['first']],
  ];
  for (const [changed, removed] of steps)
    expect(open({}, restarted).revise(changed, removed)).toEqual(running.revise(changed, removed));
});

it('takes no variant for missing from a language because many copies are nearer to what that says', () => {
  const { revise } = open();
  const copies = Array.from({ length: 150 }, (_, n) => report(`wire${n}`, 'en', 'a+b+c+d+e+f'));
  const others = Array.from({ length: 100 }, (_, n) => report(`other${n}`, 'en', nameOf(n)));
  revise([...copies, report('variant', 'en', 'a+b+c+d+e+u'), ...others, report('de', 'de', 'else')]);
  const { claims } = revise([report('fr', 'fr', 'a+b+c+d+e+f')]);
  const claim = claims.find(({ evidence }) => evidence.some(({ articleId }) => articleId === 'variant'));
  expect(claim?.absentFrom).not.toContain('fr');
});

import type { Checked } from '../../../../../libs/news/view/index.ts';
import { h, joined } from '../../dom.ts';
import { dateAndTime, numeral } from '../../wording.ts';

const COLUMNS = ['Language', 'Articles', 'In full', 'Publishers', 'First report'];

/** What the comparison rests on: "only" means no more than "not in these". */
export function checkedTable(checked: readonly Checked[]): HTMLElement[] {
  const rows = checked.map(({ name, articles, fullTexts = 0, publishers, first, feedsDown }) => {
    const down = feedsDown.map((feed) => h('bdi', {}, feed));
    const caveat = down.length > 0 && h('small.problem', {}, 'Feeds were down: ', joined(down, ', '));
    const cells = [...[articles, fullTexts, publishers].map(numeral), dateAndTime(first.published)];
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, name, caveat),
      cells.map((cell) => h('td', {}, cell)),
    );
  });
  const head = h(
    'tr',
    {},
    COLUMNS.map((column) => h('th', { scope: 'col' }, column)),
  );
  return [
    h('table.checked', {}, h('thead', {}, head), h('tbody', {}, rows)),
    h(
      'p.none',
      {},
      '“Only” and “not found” speak of these articles, and not of all that was written in a language.',
    ),
  ];
}

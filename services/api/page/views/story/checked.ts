import { h, joined } from '../../dom.ts';
import type { FullStory } from '../../shapes.ts';
import { dateAndTime, languageName, numeral } from '../../wording.ts';

const COLUMNS = ['Language', 'Articles', 'In full', 'Publishers', 'First report'];

/** What the comparison rests on: "only" means no more than "not in these". */
export function checkedTable({ languages, coverage }: FullStory): HTMLElement[] {
  const rows = languages.flatMap((lang) => {
    const read = coverage[lang];
    if (!read) return [];
    const down = read.feedsDown?.map((name) => h('bdi', {}, name)) ?? [];
    const name = [
      languageName(lang),
      down.length > 0 && h('small.problem', {}, 'Feeds were down: ', joined(down, ', ')),
    ];
    const cells = [
      ...[read.articles, read.fullTexts, read.publishers].map(numeral),
      dateAndTime(read.firstPublished),
    ];
    return h(
      'tr',
      {},
      h('th', { scope: 'row' }, name),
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

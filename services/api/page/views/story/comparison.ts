import type { Checked, ClaimView, Column, StoryView } from '../../../../../libs/news/view/index.ts';
import { firstFew, tabs } from '../../components/controls.ts';
import { languageTag } from '../../components/text.ts';
import { type Child, h, joined } from '../../dom.ts';
import { queryNow } from '../../navigation.ts';
import type { FullStory } from '../../shapes.ts';
import type { Context } from '../../view.ts';
import { counted, dateAndTime, languageNames, numeral } from '../../wording.ts';
import { claimItem } from './claim.ts';

const SHOWN = { shared: 4, only: 3, listed: 12 };

const none = (text: string) => h('p.none', text);

const claimsUnder = ({ columns }: StoryView, status: Column['status']) =>
  columns.find((column) => column.status === status)?.claims ?? [];

function sideBySide(story: FullStory, view: StoryView, draw: (claim: ClaimView) => Child): Child {
  const shared = claimsUnder(view, 'shared');
  const column = ({ side, heading, claims }: Column) => {
    const { articles = 0, fullTexts = 0 } = view.checked.find((read) => read.side === side) ?? {};
    const read = `${counted(articles, 'article')}, ${fullTexts === articles ? 'read' : fullTexts || 'none'} in full`;
    return h(
      'div.column',
      h('h3', heading, h('small', read)),
      firstFew(`only:${side}`, claims, SHOWN.only, draw),
    );
  };
  const distinct = view.columns.filter(({ status }) => status === 'only');
  const others = story.languages.filter((lang) => !distinct.some(({ side }) => side === lang));
  return [
    h('div.columns', distinct.map(column)),
    others.length > 0 &&
      none(`Nothing is known to be only in ${distinct.length > 0 ? languageNames(others) : 'one language'}.`),
    h(
      'div.shared',
      h('h3', 'Shared', h('small', 'by two languages or more')),
      shared.length > 0
        ? firstFew('shared', shared, SHOWN.shared, draw)
        : none('No claim is known to be shared.'),
    ),
  ];
}

function legend([first = 'en']: readonly string[]): HTMLElement {
  const meanings = [
    ['carries', 'reports it'],
    ['lacks', 'not found'],
    ['unchecked', 'cannot tell'],
  ] as const;
  return h(
    'p.legend',
    { 'aria-hidden': 'true' },
    meanings.map(([state, text]) => h('span', languageTag(first, state), text)),
  );
}

/** What the languages share, what one alone reports, what the readers' lack, and what cannot be told. */
export function comparison(
  story: FullStory,
  view: StoryView,
  { reader, overview: { readers } }: Context,
): Child {
  if (story.languages.length < 2) {
    return none(`Every article is in ${languageNames(story.languages)}, so there is nothing to compare yet.`);
  }
  const draw = (claim: ClaimView) => claimItem(claim, story, reader);
  const mine = languageNames(readers);
  const lists = {
    missing: {
      claims: view.claims.filter(({ isMissing }) => isMissing),
      about: `What other languages report, and no article in ${mine} that was read does.`,
      empty: `Nothing is known to be missing from ${mine}.`,
    },
    unsure: {
      claims: claimsUnder(view, 'unsure'),
      about: 'No match was found in another language, but there may be one. Do not take these as exclusive.',
      empty: 'No claim is in doubt.',
    },
  };
  const show = queryNow().get('show');
  const chosen = show === 'missing' || show === 'unsure' ? show : '';
  const options = Object.entries({
    '': 'Side by side',
    missing: `Missing from ${mine} (${lists.missing.claims.length})`,
    unsure: `Unsure (${lists.unsure.claims.length})`,
  });
  const list = chosen ? lists[chosen] : undefined;
  return [
    h('div.toolbar', tabs('show', options, chosen), legend(story.languages)),
    list
      ? h(
          'div.shared',
          none(list.claims.length > 0 ? list.about : list.empty),
          firstFew(chosen, list.claims, SHOWN.listed, draw),
        )
      : sideBySide(story, view, draw),
  ];
}

const CHECKED_COLUMNS = ['Language', 'Articles', 'In full', 'Publishers', 'First report'];

/** What the comparison rests on: "only" means no more than "not in these". */
export function checkedTable(checked: readonly Checked[]): HTMLElement[] {
  const rows = checked.map(({ name, articles, fullTexts = 0, publishers, first, compared, feedsDown }) => {
    const down = feedsDown.map((feed) => h('bdi', feed));
    const caveat = down.length > 0 && h('small.problem', 'Feeds were down: ', joined(down, ', '));
    const cells = [...[articles, fullTexts, publishers].map(numeral), dateAndTime(first.published)];
    return h(
      'tr',
      h('th', { scope: 'row' }, name, compared && h('small', `Compared: ${compared}`), caveat),
      cells.map((cell) => h('td', cell)),
    );
  });
  const head = h(
    'tr',
    CHECKED_COLUMNS.map((column) => h('th', { scope: 'col' }, column)),
  );
  return [
    h('table.checked', h('thead', head), h('tbody', rows)),
    h(
      'p.none',
      '“Only” and “not found” speak of these articles, and not of all that was written in a language.',
    ),
  ];
}

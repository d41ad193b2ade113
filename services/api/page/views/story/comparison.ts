import { type Child, h } from '../../dom.ts';
import { queryNow } from '../../navigation.ts';
import { firstFew, tabs } from '../../parts/controls.ts';
import { languageTag } from '../../parts/text.ts';
import type { Claim, FullStory } from '../../shapes.ts';
import type { Context } from '../../view.ts';
import { counted, languageName, languageNames } from '../../wording.ts';
import { claimItem } from './claim.ts';

const SHOWN = { shared: 4, only: 3, listed: 12 };

/** Known to be absent from each of the readers' languages that the story has. */
function isMissing({ absentFrom }: Claim, story: FullStory, readers: readonly string[]): boolean {
  return readers.every((lang) => absentFrom.includes(lang) || !story.languages.includes(lang));
}

const none = (text: string) => h('p.none', {}, text);

function sideBySide(story: FullStory, draw: (claim: Claim) => Child): Child {
  const shared = story.claims.filter(({ status }) => status === 'shared');
  const onlyIn = (lang: string) =>
    story.claims.filter(({ status, languages }) => status === 'only' && languages.includes(lang));
  const column = (lang: string) => {
    const { articles = 0, fullTexts = 0 } = story.coverage[lang] ?? {};
    const read = `${counted(articles, 'article')}, ${fullTexts === articles ? 'read' : fullTexts || 'none'} in full`;
    return h(
      'div.column',
      {},
      h('h3', {}, `Only in ${languageName(lang)}`, h('small', {}, read)),
      firstFew(`only:${lang}`, onlyIn(lang), SHOWN.only, draw),
    );
  };
  const distinct = story.languages.filter((lang) => onlyIn(lang).length > 0);
  const others = story.languages.filter((lang) => !distinct.includes(lang));
  return [
    h('div.columns', {}, distinct.map(column)),
    others.length > 0 &&
      none(`Nothing is known to be only in ${distinct.length > 0 ? languageNames(others) : 'one language'}.`),
    h(
      'div.shared',
      {},
      h('h3', {}, 'Shared', h('small', {}, 'by two languages or more')),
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
    meanings.map(([state, text]) => h('span', {}, languageTag(first, state), text)),
  );
}

/** What the languages share, what one alone reports, what the readers' lack, and what cannot be told. */
export function comparison(story: FullStory, { reader, overview: { readers } }: Context): Child {
  if (story.languages.length < 2) {
    return none(`Every article is in ${languageNames(story.languages)}, so there is nothing to compare yet.`);
  }
  const draw = (claim: Claim) => claimItem(claim, story, reader);
  const mine = languageNames(readers);
  const lists = {
    missing: {
      claims: story.claims.filter((claim) => isMissing(claim, story, readers)),
      about: `What other languages report, and no article in ${mine} that was read does.`,
      empty: `Nothing is known to be missing from ${mine}.`,
    },
    unsure: {
      claims: story.claims.filter(({ status }) => status === 'unsure'),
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
    h('div.toolbar', {}, tabs('show', options, chosen), legend(story.languages)),
    list
      ? h(
          'div.shared',
          {},
          none(list.claims.length > 0 ? list.about : list.empty),
          firstFew(chosen, list.claims, SHOWN.listed, draw),
        )
      : sideBySide(story, draw),
  ];
}

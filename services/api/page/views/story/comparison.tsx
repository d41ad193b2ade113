import type { ClaimView, Column, StoryView } from '../../../../../libs/news/view/index.ts';
import { Choice, FirstFew, Section, Tabs } from '../../components/controls.tsx';
import { LanguageTag } from '../../components/text.tsx';
import type { FullStory } from '../../shapes.ts';
import { addressWith, amend, parameter } from '../../state/address.ts';
import { readers } from '../../state/monitor.ts';
import { counted, languageNames } from '../../wording.ts';
import { ClaimItem } from './claim.tsx';
import { BySides } from './sides.tsx';

const SHOWN = { shared: 4, only: 3, listed: 12 };
const SIDES = { '': 'languages', country: 'countries', outlet: 'outlets' };
const MEANINGS = [
  ['carries', 'reports it'],
  ['lacks', 'not found'],
  ['unchecked', 'cannot tell'],
] as const;

interface Props {
  story: FullStory;
  view: StoryView;
}

const claimsUnder = ({ columns }: StoryView, status: Column['status']) =>
  columns.find((column) => column.status === status)?.claims ?? [];

function Claims({ story, ...list }: { story: FullStory; name: string; items: ClaimView[]; count: number }) {
  return (
    <FirstFew {...list}>
      {(claim) => <ClaimItem key={claim.id} claim={claim} languages={story.languages} />}
    </FirstFew>
  );
}

function SideBySide({ story, view }: Props) {
  const shared = claimsUnder(view, 'shared');
  const distinct = view.columns.filter(({ status }) => status === 'only');
  const others = story.languages.filter((lang) => !distinct.some(({ side }) => side === lang));
  function column({ side, heading, claims }: Column) {
    const { articles = 0, fullTexts = 0 } = view.checked.find((read) => read.side === side) ?? {};
    return (
      <div key={side} class="column">
        <h3>
          {heading}
          <small>
            {counted(articles, 'article')}, {fullTexts === articles ? 'read' : fullTexts || 'none'} in full
          </small>
        </h3>
        <Claims story={story} name={`only:${side}`} items={claims} count={SHOWN.only} />
      </div>
    );
  }
  return (
    <>
      <div class="columns">{distinct.map(column)}</div>
      {others.length > 0 && (
        <p class="none">
          Nothing is known to be only in {distinct.length > 0 ? languageNames(others) : 'one language'}.
        </p>
      )}
      <div class="shared">
        <h3>
          Shared<small>by two languages or more</small>
        </h3>
        <Claims story={story} name="shared" items={shared} count={SHOWN.shared} />
        {shared.length === 0 && <p class="none">No claim is known to be shared.</p>}
      </div>
    </>
  );
}

function ByLanguage({ story, view }: Props) {
  if (story.languages.length < 2)
    return (
      <p class="none">
        Every article is in {languageNames(story.languages)}, so there is nothing to compare yet.
      </p>
    );
  const mine = languageNames(readers.value);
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
  const show = parameter('show');
  const chosen = show === 'missing' || show === 'unsure' ? show : '';
  const options = Object.entries({
    '': 'Side by side',
    missing: `Missing from ${mine} (${lists.missing.claims.length})`,
    unsure: `Unsure (${lists.unsure.claims.length})`,
  });
  const list = chosen ? lists[chosen] : undefined;
  return (
    <>
      <div class="toolbar">
        <Tabs parameter="show" options={options} chosen={chosen} />
        <p class="legend" aria-hidden="true">
          {MEANINGS.map(([state, text]) => (
            <span key={state}>
              <LanguageTag lang={story.languages[0] ?? 'en'} state={state} />
              {text}
            </span>
          ))}
        </p>
      </div>
      {list ? (
        <div class="shared">
          <p class="none">{list.claims.length > 0 ? list.about : list.empty}</p>
          <Claims story={story} name={chosen} items={list.claims} count={SHOWN.listed} />
        </div>
      ) : (
        <SideBySide story={story} view={view} />
      )}
    </>
  );
}

/** What the sides share, what one alone reports, what the readers' languages lack, and what cannot be told. */
export function Comparison({ story, view }: Props) {
  const by = (['country', 'outlet'] as const).find((each) => each === parameter('by'));
  return (
    <Section heading={`Across ${SIDES[by ?? '']}`}>
      <div class="sides">
        <Choice
          label="Compare"
          options={Object.entries(SIDES)}
          chosen={by ?? ''}
          choose={(value) => amend(addressWith({ by: value }))}
        />
      </div>
      {by ? <BySides key={by} story={story} by={by} /> : <ByLanguage story={story} view={view} />}
    </Section>
  );
}

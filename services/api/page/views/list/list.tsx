import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type Parameters, withQuery } from '../../client.ts';
import { Button, ExportLinks, Tabs } from '../../components/controls.tsx';
import { Notice, Region } from '../../components/region.tsx';
import { Rows, useRows } from '../../components/rows.tsx';
import type { StoryPage } from '../../shapes.ts';
import { addressWith, amend, parameter } from '../../state/address.ts';
import { reader } from '../../state/monitor.ts';
import { lastVisit, markAllSeen } from '../../state/visits.ts';
import { counted, numeral } from '../../wording.ts';
import { ClearFilters, Emptiness } from './emptiness.tsx';
import { Filters } from './filters.tsx';
import { apiQuery, faultyMoment, filtersInUse } from './query.ts';
import { isChanged, StoryRow } from './row.tsx';

/** An export holds no more stories. */
const MOST_EXPORTED = 1000;

function seeAll(): void {
  markAllSeen();
  if (parameter('changedSince')) amend(addressWith({ changedSince: lastVisit.value }));
}

function Tally({ page }: { page: StoryPage | undefined }) {
  const { total, searchedBy = [], unencoded = 0, items = [] } = page ?? {};
  return (
    <p class="tally">
      <span role="status">
        {total !== undefined && counted(total, 'story', 'stories')}
        {parameter('q') && searchedBy.join() === 'words' && ', matched by words alone'}
        {unencoded > 0 && `; ${counted(unencoded, 'story', 'stories')} cannot be searched by meaning yet`}
      </span>
      {filtersInUse() > 0 && <ClearFilters />}
      {items.some(isChanged) && (
        <Button class="plain" onClick={seeAll}>
          Mark all as seen
        </Button>
      )}
    </p>
  );
}

function Exports({ query, total }: { query: Parameters; total: number }) {
  return (
    <div class="actions">
      {total > MOST_EXPORTED && <small>The first {numeral(MOST_EXPORTED)} as</small>}
      <ExportLinks path="export" query={{ ...query, limit: String(MOST_EXPORTED) }} />
      <a class="button" href={withQuery('/feed.atom', query)}>
        Atom
      </a>
    </div>
  );
}

function Results({ heading }: { heading: ComponentChildren }) {
  const sort = parameter('sort');
  const query = { ...apiQuery(), sort, reader: reader.value };
  const asked = useRows<StoryPage>(withQuery('stories', query));
  const sorts = { '': parameter('q') ? 'Best match' : 'Top', latest: 'Latest', publishers: 'Most covered' };
  return (
    <div>
      <header class="heading">
        <h1>{heading}</h1>
        <Tally page={asked.answer} />
        <div class="toolbar">
          <Tabs parameter="sort" options={Object.entries(sorts)} chosen={sort} />
          {asked.answer && <Exports query={query} total={asked.answer.total} />}
        </div>
      </header>
      <Region asked={asked}>
        {(list) =>
          list.items.length > 0 ? (
            <Rows asked={asked} list={list} noun="Stories">
              {(story) => <StoryRow key={story.id} story={story} />}
            </Rows>
          ) : (
            !asked.isBusy && <Emptiness />
          )
        }
      </Region>
    </div>
  );
}

/** The stories, ranked, searched and filtered as the address says. */
export function StoryList({ heading }: { heading: ComponentChildren }) {
  // A bookmark may ask for what changed since the last visit. A link that is passed on must say when that was.
  const asksForChanged = parameter('changed') !== '';
  useLayoutEffect(() => {
    if (asksForChanged) amend(addressWith({ changed: '', changedSince: lastVisit.value }));
  }, [asksForChanged]);
  const faulty = faultyMoment();
  return (
    <div class="front">
      <Filters />
      {faulty ? (
        <Notice heading={`“${faulty}” is no date`}>
          A date has a year of four digits, as in 2030-01-31. <ClearFilters />
        </Notice>
      ) : (
        !asksForChanged && <Results heading={heading} />
      )}
    </div>
  );
}

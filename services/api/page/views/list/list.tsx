import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { get, type Parameters, withQuery } from '../../client.ts';
import { Button, ExportLinks, Tabs } from '../../components/controls.tsx';
import { Notice, Region } from '../../components/region.tsx';
import { Rows, useRows } from '../../components/rows.tsx';
import { Timeline, timeZone } from '../../components/timeline.tsx';
import type { Timeline as Days, StoryPage } from '../../shapes.ts';
import { addressWith, amend, parameter } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader } from '../../state/monitor.ts';
import { lastVisitHere, markAllSeen } from '../../state/visits.ts';
import { counted, numeral } from '../../wording.ts';
import { edgeOf } from './days.ts';
import { ClearFilters, Emptiness, ShowHidden, wholeOf } from './emptiness.tsx';
import { Facets } from './facets.tsx';
import { Filters } from './filters.tsx';
import { apiQuery, faultyMoment, filtersInUse, type Scope, SINCE_A_VISIT } from './query.ts';
import { isChanged, StoryRow } from './row.tsx';

/** An export holds no more stories. */
const MOST_EXPORTED = 1000;

interface Props {
  scope: Scope;
  /** The id of the subject whose page it is. */
  own?: string;
  kicker?: ComponentChildren;
  heading: ComponentChildren;
  actions?: ComponentChildren;
  /** What stands between the heading and the list. */
  children?: ComponentChildren;
}

type List = StoryPage & { hidden?: number };

function seeAll(): void {
  const time = markAllSeen();
  amend(addressWith(Object.fromEntries(SINCE_A_VISIT.filter(parameter).map((name) => [name, time]))));
}

function Tally({ list }: { list: List | undefined }) {
  const { total, searchedBy = [], unencoded = 0, items = [], hidden = 0 } = list ?? {};
  return (
    <p class="tally">
      <span role="status">
        {total !== undefined && counted(total, 'story', 'stories')}
        {parameter('q') && searchedBy.join() === 'words' && ', matched by words alone'}
        {unencoded > 0 && `; ${counted(unencoded, 'story', 'stories')} cannot be searched by meaning yet`}
      </span>
      {filtersInUse() > 0 && <ClearFilters />}
      {hidden > 0 && items.length > 0 && <ShowHidden count={hidden} />}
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
      <a class="button" href={withQuery('/feed.atom', query)}>
        Atom
      </a>
      {total > MOST_EXPORTED && <small>The first {numeral(MOST_EXPORTED)} as</small>}
      <ExportLinks path="export" query={{ ...query, limit: String(MOST_EXPORTED) }} />
    </div>
  );
}

/** It stays whole when one of its days is chosen. */
function History({ query }: { query: Parameters }) {
  const { answer } = useAnswer<{ items: Days }>(
    withQuery('timeline', { ...query, since: '', until: '', timeZone }),
  );
  const linkOf = (date: string) =>
    addressWith({ since: edgeOf(date, 'since'), until: edgeOf(date, 'until') });
  return answer ? <Timeline name="list" days={answer.items} linkOf={linkOf} /> : null;
}

function Results({ scope, kicker, heading, actions, children }: Props) {
  const [sort, filter] = [parameter('sort'), apiQuery(scope)];
  const query = { ...filter, sort, reader: reader.value };
  const asked = useRows<List>(withQuery('stories', query), async (list) => ({
    ...list,
    hidden: (await get<StoryPage>(wholeOf(filter))).total - list.total,
  }));
  const sorts = { '': parameter('q') ? 'Best match' : 'Top', latest: 'Latest', publishers: 'Most covered' };
  return (
    <div>
      {kicker && <p class="kicker">{kicker}</p>}
      <header class="heading">
        <h1>{heading}</h1>
        <Tally list={asked.answer} />
        {actions && <div class="actions">{actions}</div>}
      </header>
      {children}
      {(scope.subject || scope.watch) && <History query={filter} />}
      <div class="toolbar sorts">
        <Tabs parameter="sort" options={Object.entries(sorts)} chosen={sort} />
        {asked.answer && <Exports query={query} total={asked.answer.total} />}
      </div>
      <Region asked={asked}>
        {(list) =>
          list.items.length > 0 ? (
            <Rows asked={asked} list={list} noun="Stories">
              {(story) => <StoryRow key={story.id} story={story} />}
            </Rows>
          ) : (
            !asked.isBusy && <Emptiness scope={scope} hidden={list.hidden ?? 0} />
          )
        }
      </Region>
    </div>
  );
}

/** The stories of a scope, ranked, searched and filtered as the address says. */
export function StoryList(props: Props) {
  // A bookmark may ask for what changed since the last visit. A link that is passed on must say when that was.
  const asksForChanged = parameter('changed') !== '';
  useLayoutEffect(() => {
    if (asksForChanged) amend(addressWith({ changed: '', changedSince: lastVisitHere.value }));
  }, [asksForChanged]);
  const faulty = faultyMoment();
  return (
    <div class="front">
      <Filters>
        <Facets query={apiQuery(props.scope)} own={props.own} />
      </Filters>
      {faulty ? (
        <Notice heading={`“${faulty}” is no date`}>
          A date has a year of four digits, as in 2030-01-31. <ClearFilters />
        </Notice>
      ) : (
        !asksForChanged && <Results {...props} />
      )}
    </div>
  );
}

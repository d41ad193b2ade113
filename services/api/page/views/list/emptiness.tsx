import { type Parameters, withQuery } from '../../client.ts';
import { Notice, Region } from '../../components/region.tsx';
import type { StoryPage } from '../../shapes.ts';
import { addressWith, parameter } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { counted } from '../../wording.ts';
import { apiQuery, filtersInUse, type Scope, unfiltered } from './query.ts';

export const ClearFilters = () => <a href={unfiltered()}>Clear the filters</a>;

const withHidden = () => addressWith({ routine: 'true', muted: 'true' });

/** The question whose answer counts a list with its routine and muted stories. */
export const wholeOf = (query: Parameters) =>
  withQuery('stories', { ...query, routine: '', muted: '', limit: '1' });

export function ShowHidden({ count }: { count: number }) {
  return (
    <a href={withHidden()}>Show {counted(count, 'routine or muted story', 'routine or muted stories')}</a>
  );
}

function Cause({ scope, total }: { scope: Scope; total: number }) {
  if (total > 0 && filtersInUse() > 0)
    return (
      <Notice heading="No story passes these filters">
        Without them, the list has {counted(total, 'story', 'stories')}. <ClearFilters />
      </Notice>
    );
  if (parameter('q'))
    return (
      <Notice heading="Nothing found">
        {filtersInUse() > 0 && 'The filters are not the cause. '}
        Try other words, or describe the event in a short sentence.
      </Notice>
    );
  return (
    <Notice heading={scope.subject || scope.watch ? 'No stories on this yet' : 'No stories yet'}>
      They appear here as the feeds bring articles. <a href="/feeds">See how the feeds are doing</a>
    </Notice>
  );
}

/** Why a list is empty, which only the same list without its filters can tell. */
export function Emptiness({ scope, hidden }: { scope: Scope; hidden: number }) {
  const query = { ...apiQuery(scope, { isFiltered: false }), limit: '1' };
  const asked = useAnswer<StoryPage>(withQuery('stories', query), { follows: () => true });
  if (hidden > 0)
    return (
      <Notice heading="Only routine or muted stories match">
        <ShowHidden count={hidden} />
      </Notice>
    );
  return <Region asked={asked}>{({ total }) => <Cause scope={scope} total={total} />}</Region>;
}

import { withQuery } from '../../client.ts';
import { Notice, Region } from '../../components/region.tsx';
import type { StoryPage } from '../../shapes.ts';
import { parameter } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { counted } from '../../wording.ts';
import { apiQuery, filtersInUse, unfiltered } from './query.ts';

export const ClearFilters = () => <a href={unfiltered()}>Clear the filters</a>;

function Cause({ total }: { total: number }) {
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
    <Notice heading="No stories yet">
      They appear here as the feeds bring articles. <a href="/feeds">See how the feeds are doing</a>
    </Notice>
  );
}

/** Why a list is empty, which only the same list without its filters can tell. */
export function Emptiness() {
  const asked = useAnswer<StoryPage>(
    withQuery('stories', { ...apiQuery({ isFiltered: false }), limit: '1' }),
    {
      follows: () => true,
    },
  );
  return <Region asked={asked}>{({ total }) => <Cause total={total} />}</Region>;
}

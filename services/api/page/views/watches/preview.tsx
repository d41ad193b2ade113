import { withQuery } from '../../client.ts';
import { Region } from '../../components/region.tsx';
import { StoryLink } from '../../components/text.tsx';
import { Timeline, timeZone } from '../../components/timeline.tsx';
import type { Preview as Caught, ListedStory } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { counted, numeral } from '../../wording.ts';

const DAYS = 7;

/** What a query has caught in the last days. */
export function useCaught(q: string, limit: number, minPublishers?: string) {
  const query = { q, minPublishers, limit: String(limit), days: String(DAYS), timeZone };
  return useAnswer<Caught>(withQuery('preview', query));
}

export function Catch({ stories, isAside }: { stories: readonly ListedStory[]; isAside?: boolean }) {
  return (
    <ol class="catch">
      {stories.map((story) => (
        <li key={story.id}>
          <b title={counted(story.publishers, 'publisher')}>{numeral(story.publishers)}</b>
          <StoryLink story={story} isAside={isAside} />
        </li>
      ))}
    </ol>
  );
}

/** `minPublishers` is given if the watch is to alert. */
export function Preview({ query, minPublishers }: { query: string; minPublishers: string | undefined }) {
  return (
    <Region asked={useCaught(query, 5, minPublishers)} isMinor>
      {({ total, alerts, timeline, items }) => (
        <>
          <p role="status">
            In the last {DAYS} days it would have caught <b>{counted(total, 'story', 'stories')}</b>
            {minPublishers && [', and raised ', <b>{counted(alerts, 'alert')}</b>]}.
          </p>
          <Timeline name="preview" days={timeline} />
          <Catch stories={items} isAside />
        </>
      )}
    </Region>
  );
}

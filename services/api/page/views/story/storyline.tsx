import { forReader } from '../../../../../libs/news/view/index.ts';
import { storyPath, withQuery } from '../../client.ts';
import { Disclosure, Section } from '../../components/controls.tsx';
import { StoryLink, Words } from '../../components/text.tsx';
import type { Storyline as Line } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader } from '../../state/monitor.ts';
import { counted, dayOfTime } from '../../wording.ts';

/** So many stories on each side of this one are shown at once. */
const NEIGHBOURS = 3;

/** The stories that led to this one and those that came of it, as dated titles. */
export function Storyline({ id }: { id: string }) {
  const items =
    useAnswer<Line>(withQuery(`${storyPath(id)}/storyline`, { reader: reader.value })).answer?.items ?? [];
  if (items.length < 2) return null;
  const here = items.findIndex((story) => story.id === id);
  const [from, to] = [Math.max(0, here - NEIGHBOURS), here + NEIGHBOURS + 1];

  function stop(story: Line['items'][number]) {
    const title = forReader(story.title, reader.value);
    return (
      <li
        key={story.id}
        class="change"
        aria-current={story.id === id}
        data-changed={story.id === id || undefined}
      >
        <small>
          <time dateTime={story.openedAt}>{dayOfTime(story.openedAt)}</time> ·{' '}
          {counted(story.publishers, 'publisher')}
          {story.id === id && ' · this story'}
        </small>
        {story.id === id ? title && <Words of={title} /> : <StoryLink story={story} />}
      </li>
    );
  }

  const further = (word: string, stories: Line['items']) =>
    stories.length > 0 && (
      <Disclosure
        name={`line:${word}`}
        summary={
          <summary class="more">
            {stories.length} {word}
          </summary>
        }
      >
        {() => <ol class="line">{stories.map(stop)}</ol>}
      </Disclosure>
    );

  return (
    <Section heading="Storyline">
      {further('earlier', items.slice(0, from))}
      <ol class="line">{items.slice(from, to).map(stop)}</ol>
      {further('later', items.slice(to))}
    </Section>
  );
}

import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { viewOf } from '../../../../../libs/news/view/index.ts';
import { get, storyPath, withQuery } from '../../client.ts';
import { FirstFew, Section } from '../../components/controls.tsx';
import { Region, useTitle } from '../../components/region.tsx';
import { Quoted } from '../../components/text.tsx';
import type { FullStory, Page, Revision } from '../../shapes.ts';
import { amend } from '../../state/address.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader, readers } from '../../state/monitor.ts';
import { noteOpened, opened } from '../../state/visits.ts';
import { titleFor } from '../../wording.ts';
import { Articles } from './articles.tsx';
import { Changes } from './changes.tsx';
import { CheckedTable } from './checked.tsx';
import { Comparison } from './comparison.tsx';
import { Coverage } from './coverage.tsx';
import { Figures } from './figures.tsx';
import { Firsts } from './firsts.tsx';
import { Headline } from './headline.tsx';
import { Storyline } from './storyline.tsx';
import { mayHaveSplit } from './trail.tsx';

/** So many quotes of the summary leave the comparison within reach. */
const QUOTES_SHOWN = 5;

interface Told {
  story: FullStory;
  revisions: Page<Revision>;
}

function Whole({ story, revisions }: Told) {
  const [lang, languages] = [reader.value, readers.value];
  const view = useMemo(() => viewOf(story, lang, { readers: languages }), [story, lang, languages]);
  const { title, summary, figures, checked } = view;
  useTitle(titleFor(title, lang));

  const [lastOpened] = useState(opened.peek().get(story.id));
  useLayoutEffect(() => noteOpened(story.id, story.revision), [story.id, story.revision]);

  return (
    <article class="story">
      <Headline story={story} title={title} />
      <div class="opening">
        <div>
          <Section heading="Summary">
            <div class="summary">
              <FirstFew name="summary" items={summary} count={QUOTES_SHOWN}>
                {(quote) => <Quoted key={quote.text} quote={quote} />}
              </FirstFew>
            </div>
          </Section>
          <Figures figures={figures} />
        </div>
        <div>
          <Storyline id={story.id} />
          <Coverage articles={story.articles} />
          <Firsts articles={story.articles} />
        </div>
      </div>
      <Comparison story={story} view={view} />
      <div class="opening">
        <div>
          <CheckedTable checked={checked} />
          <Articles story={story} />
        </div>
        <Changes story={story} revisions={revisions} lastOpened={lastOpened} />
      </div>
    </article>
  );
}

export function Story({ id }: { id: string }) {
  const path = withQuery(storyPath(id), { reader: reader.value });
  const shown = useRef<FullStory | undefined>(undefined);
  const asked = useAnswer<Told>(path, {
    async ask() {
      const [story, revisions] = await Promise.all([
        get<FullStory>(path),
        get<Page<Revision>>(`${storyPath(id)}/revisions`),
      ]);
      return { story, revisions };
    },
    follows: (storyIds) => !shown.current || storyIds.has(id) || mayHaveSplit(shown.current),
    // An undo gives the id to another story.
    keeps: ({ story }) => story.id === id,
  });
  shown.current = asked.answer?.story;

  const survivor = shown.current?.id ?? id;
  useLayoutEffect(() => {
    if (survivor !== id) amend(`/${storyPath(survivor)}${location.search}`);
  }, [survivor, id]);

  return <Region asked={asked}>{(told) => <Whole key={told.story.id} {...told} />}</Region>;
}

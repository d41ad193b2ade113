import { useState } from 'preact/hooks';
import { forReader } from '../../../../../libs/news/view/index.ts';
import { get, send, storyPath, withQuery } from '../../client.ts';
import { Field } from '../../components/controls.tsx';
import { Question } from '../../components/dialog.tsx';
import { Region } from '../../components/region.tsx';
import { joined, TimeAgo, Words } from '../../components/text.tsx';
import type { FullStory, ListedStory, PartArticle, StoryPage } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { reader } from '../../state/monitor.ts';
import { usePaused } from '../../state/typing.ts';
import { counted, languageNames } from '../../wording.ts';

const CANDIDATES = 7;
const LONGEST_TITLE = 150;
const HEADLINES_SHOWN = 3;

type Found = Pick<ListedStory, 'id' | 'title' | 'articleCount' | 'languages' | 'updatedAt'>;

function Candidate({ story }: { story: Found }) {
  const title = forReader(story.title, reader.value);
  const facts = [
    counted(story.articleCount, 'article'),
    languageNames(story.languages),
    <TimeAgo time={story.updatedAt} />,
  ];
  return (
    <label class="candidate">
      <input type="radio" name="with" value={story.id} required />
      <span>
        {title && <Words of={title} />}
        <small>{joined(facts)}</small>
      </span>
    </label>
  );
}

/** A title as a description, with nothing left that a query would take for an operator. */
function wordsOf({ title }: FullStory): string {
  const text = forReader(title, reader.value)?.text.toLowerCase() ?? '';
  return [...text.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' ')].slice(0, LONGEST_TITLE).join('');
}

async function find(typed: string): Promise<Found[]> {
  const [path] = /stories\/[^/?#\s]+/.exec(typed) ?? [];
  if (path) {
    const linked = await get<FullStory>(path);
    return [{ ...linked, articleCount: linked.articles.length }];
  }
  const query = { q: typed, status: 'open', limit: String(CANDIDATES), reader: reader.value };
  return (await get<StoryPage>(withQuery('stories', query))).items;
}

/** Offers the open stories that are nearest in meaning, and those that the analyst searches or links to. */
export function Merge({ story }: { story: FullStory }) {
  const [text, setText] = useState('');
  const typed = usePaused(text.trim());
  const sought = typed || wordsOf(story);
  const asked = useAnswer(`candidates ${sought}`, { ask: () => find(sought) });

  async function act(fields: FormData): Promise<string> {
    if (!fields.has('with')) throw new Error('Choose the other story first.');
    await send('POST', `${storyPath(story.id)}/merge`, { with: fields.get('with') });
    return 'The merge is on its way. It shows here in a few seconds.';
  }

  function candidates(found: Found[]) {
    const others = found.filter(({ id }) => id !== story.id);
    if (others.length > 0) return others.map((other) => <Candidate key={other.id} story={other} />);
    return (
      <p class="none">
        {typed ? 'No other open story was found.' : 'No open story is near this one. Search for it.'}
      </p>
    );
  }

  return (
    <Question heading="Merge with another story" verb="Merge" act={act}>
      <p>
        The two become one for every reader, and links to either keep working. It can be undone while the
        story is open.
      </p>
      <Field label="Find the other story">
        <input
          type="search"
          dir="auto"
          placeholder="Words, or a link to the story"
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </Field>
      <Region asked={asked} isMinor>
        {candidates}
      </Region>
    </Question>
  );
}

function ArticleTitle({ article: { title, lang } }: { article: PartArticle }) {
  return (
    <blockquote>
      <Words of={{ text: title, lang }} />
    </blockquote>
  );
}

export function Undo({
  story,
  merged,
  brought,
}: {
  story: FullStory;
  merged: string;
  brought: PartArticle[];
}) {
  async function act(): Promise<string> {
    await send('POST', `${storyPath(story.id)}/undo`, { merged });
    return 'The merge is being undone. It shows here in a few seconds.';
  }
  return (
    <Question heading="Undo this merge?" verb="Undo the merge" act={act}>
      {brought.slice(0, HEADLINES_SHOWN).map((article) => (
        <ArticleTitle key={article.id} article={article} />
      ))}
      <p>
        The story that was merged in stands on its own again, with {counted(brought.length, 'article')}. Its
        old links and alerts lead to it, and nothing that has fired fires again.
      </p>
    </Question>
  );
}

export function TakeOut({ story, article }: { story: FullStory; article: PartArticle }) {
  async function act(): Promise<string> {
    await send('POST', `${storyPath(story.id)}/detach`, { articleId: article.id });
    return 'The article is being taken out. It shows here in a few seconds.';
  }
  return (
    <Question heading="Take this article out?" verb="Take out" act={act}>
      <ArticleTitle article={article} />
      <p>It becomes a story of its own, and is never put back unless someone merges the two.</p>
    </Question>
  );
}

import { storyPath } from '../../client.ts';
import { joined, Quoted, Source, Words } from '../../components/text.tsx';
import type { BriefedStory } from '../../shapes.ts';
import { counted, languageNames, topicName } from '../../wording.ts';

/** More are counted, and not named. */
const NAMED_LANGUAGES = 3;

const named = (list: string[]) =>
  list.length > NAMED_LANGUAGES ? counted(list.length, 'language') : languageNames(list);

function Dispute({ kind, values }: NonNullable<BriefedStory['figure']>) {
  const last = values.at(-1);
  const listed = values.map(({ figure, quote }) => [
    <bdi class="flag">{figure}</bdi>,
    ' (',
    <Source of={quote} />,
    ')',
  ]);
  return (
    <div class="aside" data-kind="figure">
      <p>
        <b class="dispute">{kind === 'revised' ? 'Figure revised' : 'Figures differ'}:</b>{' '}
        {joined(listed, kind === 'revised' ? ', then ' : ' or ')}
      </p>
      {last && <Quoted quote={last.quote} />}
    </div>
  );
}

export function Entry({ story, readers }: { story: BriefedStory; readers: readonly string[] }) {
  const { id, part, title, topic, publishers, languages, added, quotes, figure, elsewhere } = story;
  const facts = [
    topic && topicName(topic),
    part === 'changed' && counted(added.articles, 'new report'),
    part === 'changed' && added.languages.length > 0 && `new in ${named(added.languages)}`,
    `${counted(publishers, 'publisher')} in ${named(languages)}`,
    <Source of={title} />,
  ];
  return (
    <article class="entry">
      <h4>
        <a class="title" href={`/${storyPath(id)}`} data-stop>
          <Words of={title} />
        </a>
      </h4>
      <small>{joined(facts)}</small>
      {quotes.map((quote) => (
        <Quoted key={quote.text} quote={quote} />
      ))}
      {figure && <Dispute {...figure} />}
      {elsewhere && (
        <div class="aside">
          <b class="gap">Not in the {languageNames(readers)} reports</b>
          <Quoted quote={elsewhere} />
        </div>
      )}
    </article>
  );
}

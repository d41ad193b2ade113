import { forReader } from '../../../../../libs/news/view/index.ts';
import { storyPath } from '../../client.ts';
import { FirstFew } from '../../components/controls.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { inLanguage } from '../../components/text.tsx';
import type { FullStory, Relative } from '../../shapes.ts';
import { reader } from '../../state/monitor.ts';
import { counted } from '../../wording.ts';
import { Undo } from './corrections.tsx';

/** A part that splits off is published within this time of its articles' leaving. */
const FORMING = 60_000;
const LINES_SHOWN = 2;

const LABELS = {
  from: { split: 'Split from', 'take-out': 'Taken out of', undo: 'Parted again from' },
  into: { split: 'Split off', 'take-out': 'Taken out', undo: 'Merge undone' },
};

/** Whether a story that is yet to be heard of may be a part of this one. */
export function mayHaveSplit({ changes, changedAt }: FullStory): boolean {
  return changes.articlesRemoved.length > 0 && Date.now() - Date.parse(changedAt) < FORMING;
}

function Tie({ way, to: { id, title, cause } }: { way: keyof typeof LABELS; to: Relative }) {
  const quote = forReader(title, reader.value);
  const translation = quote?.translations?.[reader.value];
  return (
    <p class="byline">
      {LABELS[way][cause ?? 'split']}:{' '}
      <a href={`/${storyPath(id)}`}>{quote ? <bdi {...inLanguage(quote.lang)}>{quote.text}</bdi> : id}</a>
      {translation && [
        ' (machine translation: ',
        <bdi {...inLanguage(reader.value)}>{translation}</bdi>,
        ')',
      ]}
    </p>
  );
}

export function MergeLine({ story, merge }: { story: FullStory; merge: FullStory['merges'][number] }) {
  const brought = story.articles.filter(({ id }) => merge.articleIds.includes(id));
  const [first] = brought;
  if (!first) return null;
  return (
    <p class="byline">
      Merged in{merge.byAnalyst && ' by an analyst'}: <bdi {...inLanguage(first.lang)}>{first.title}</bdi> (
      {counted(brought.length, 'article')}){' '}
      {story.status === 'open' && (
        <ChangeButton
          class="plain"
          aria-label={`Undo the merge of ${first.title}`}
          asks={<Undo story={story} merged={merge.id} brought={brought} />}
        >
          Undo
        </ChangeButton>
      )}
    </p>
  );
}

/** Where the story came from, what left it, and what analysts merged into it. */
export function Trail({ story }: { story: FullStory }) {
  const { from, into } = story.splits;
  const lines = [
    ...(from ? [<Tie key={from.id} way="from" to={from} />] : []),
    ...story.merges
      .filter(({ byAnalyst }) => byAnalyst)
      .map((merge) => <MergeLine key={merge.id} story={story} merge={merge} />),
    ...into.map((part) => <Tie key={part.id} way="into" to={part} />),
  ];
  return (
    <div class="trail">
      <FirstFew name="trail" items={lines} count={LINES_SHOWN}>
        {(line) => line}
      </FirstFew>
    </div>
  );
}

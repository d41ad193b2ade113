import { storyPath } from '../../client.ts';
import { Button, ExportLinks } from '../../components/controls.tsx';
import { toast } from '../../components/dialog.tsx';
import { ChangeButton } from '../../components/signing-in.tsx';
import { Subjects } from '../../components/subjects.tsx';
import { joined, Source, TimeAgo, Words } from '../../components/text.tsx';
import type { FullStory, Quote } from '../../shapes.ts';
import { reader } from '../../state/monitor.ts';
import { counted, dateAndTime } from '../../wording.ts';
import { Merge } from './corrections.tsx';
import { Trail } from './trail.tsx';

/** A story with a report this recent is called developing. */
const DEVELOPING = 12 * 3_600_000;
const SUBJECTS_NAMED = 6;

function stateOf({ status, updatedAt }: FullStory) {
  if (status !== 'open') return 'Closed';
  return Date.now() - Date.parse(updatedAt) < DEVELOPING ? <b>Developing</b> : 'Open';
}

async function copyLink(): Promise<void> {
  try {
    await navigator.clipboard.writeText(location.href);
    toast('The link is copied.');
  } catch {
    toast('This browser does not let the page copy. The link is the one in its address bar.');
  }
}

export function Headline({ story, title }: { story: FullStory; title: Quote | undefined }) {
  const reach = [
    <b>{counted(story.publishers, 'independent publisher')}</b>,
    counted(story.articles.length, 'article'),
    counted(story.languages.length, 'language'),
    title && ['headline from ', <Source of={title} />],
  ];
  return (
    <header class="headline">
      <p class="kicker">
        {stateOf(story)} · first reported {dateAndTime(story.openedAt)} · latest report{' '}
        <TimeAgo time={story.updatedAt} />
      </p>
      <h1>{title ? <Words of={title} /> : story.id}</h1>
      <div class="toolbar">
        <p class="byline">{joined(reach)}</p>
        <div class="actions">
          <Button onClick={copyLink}>Copy link</Button>
          <ExportLinks path={`${storyPath(story.id)}/export`} query={{ reader: reader.value }} />
          {story.status === 'open' && (
            <ChangeButton data-key="merge" asks={<Merge story={story} />}>
              Merge…
            </ChangeButton>
          )}
        </div>
      </div>
      <Subjects about={story.about} most={SUBJECTS_NAMED} />
      <Trail story={story} />
      {story.degraded && (
        <p class="caveat">
          Made without the language model, by words alone: reports in other languages may be missing.
        </p>
      )}
    </header>
  );
}

import type { ComponentChildren } from 'preact';
import { forReader } from '../../../../../libs/news/view/index.ts';
import { FirstFew, Section } from '../../components/controls.tsx';
import { inLanguage, Names, TimeAgo, Translation } from '../../components/text.tsx';
import type { FullStory, Page, Revision } from '../../shapes.ts';
import { reader } from '../../state/monitor.ts';
import { counted, languageNames } from '../../wording.ts';

const REVISIONS_SHOWN = 8;
const SOURCES_NAMED = 3;

const ORIGINS = {
  split: 'Split from another story',
  'take-out': 'Taken out of another story',
  undo: 'A merge was undone',
};

function notesOn(revision: Revision, before: Revision | undefined, story: FullStory): ComponentChildren[] {
  const { articlesAdded, articlesRemoved, languagesJoined, claimsAdded, claimsConfirmed, figuresRevised } =
    revision.changes;
  const added = new Set(articlesAdded);
  const sources = [...new Set(story.articles.flatMap(({ id, source }) => (added.has(id) && source) || []))];
  const confirming = [...new Set(claimsConfirmed.flatMap(({ languages }) => languages))];
  const absorbed = before ? revision.mergedFrom.length - before.mergedFrom.length : 0;
  const title = forReader(revision.title, reader.value);
  const isRetitled = before && title && title.text !== forReader(before.title, reader.value)?.text;
  const [isFirst, languages] = [revision.revision === 1, languageNames(languagesJoined)];
  return [
    revision.status === 'closed' && <b>The story closed</b>,
    isFirst && revision.splitFrom && <b>{ORIGINS[story.splitCause ?? 'split']}</b>,
    absorbed > 0 && <b>{counted(absorbed, 'story', 'stories')} merged into this one</b>,
    languages && <b>{isFirst ? `First reported in ${languages}` : `${languages} joined`}</b>,
    figuresRevised.length > 0 && <b class="problem">{counted(figuresRevised.length, 'figure')} changed</b>,
    added.size > 0 && [
      counted(added.size, 'article'),
      sources.length > 0 && [' from ', <Names names={sources} most={SOURCES_NAMED} />],
    ],
    articlesRemoved.length > 0 && `${counted(articlesRemoved.length, 'article')} moved to another story`,
    claimsAdded.length > 0 && counted(claimsAdded.length, 'new claim'),
    confirming.length > 0 &&
      `${counted(claimsConfirmed.length, 'claim')} confirmed in ${languageNames(confirming)}`,
    isRetitled && [
      'New headline: ',
      <q {...inLanguage(title.lang)}>{title.text}</q>,
      <Translation of={title} />,
    ],
  ].filter(Boolean);
}

interface Props {
  story: FullStory;
  revisions: Page<Revision>;
  /** The revisions after it are marked as unseen. */
  lastOpened: number | undefined;
}

/** The revisions, the latest first. */
export function Changes({ story, revisions: { items, next }, lastOpened = Infinity }: Props) {
  function change(revision: Revision) {
    const notes = notesOn(revision, items[items.indexOf(revision) + 1], story);
    const isUnseen = revision.revision > lastOpened;
    return (
      <div key={revision.revision} class="change" data-changed={isUnseen || undefined}>
        <small>
          <TimeAgo time={revision.time} /> · revision {revision.revision}
          {isUnseen && ' · since you last looked'}
        </small>
        {notes.map((note) => (
          <p>{note}</p>
        ))}
        {notes.length === 0 && <p>Quotes, translations or the comparison were updated</p>}
      </div>
    );
  }
  return (
    <Section heading="What changed">
      <FirstFew name="changes" items={items} count={REVISIONS_SHOWN}>
        {change}
      </FirstFew>
      {items.length === 0 && <p class="none">Its revisions are older than the store keeps.</p>}
      {next !== null && <p class="none">These are the latest {items.length}; the API has them all.</p>}
    </Section>
  );
}

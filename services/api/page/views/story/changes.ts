import { forReader } from '../../../../../libs/news/view/index.ts';
import { firstFew } from '../../components/controls.ts';
import { inLanguage, timeAgo, translationOf } from '../../components/text.ts';
import { type Child, h, joined } from '../../dom.ts';
import type { FullStory, Page, Revision } from '../../shapes.ts';
import { counted, languageNames } from '../../wording.ts';

const REVISIONS_SHOWN = 8;
const SOURCES_NAMED = 3;

function notesOn(
  revision: Revision,
  before: Revision | undefined,
  story: FullStory,
  reader: string,
): Child[] {
  const { articlesAdded, articlesRemoved, languagesJoined, claimsAdded, claimsConfirmed, figuresRevised } =
    revision.changes;
  const added = new Set(articlesAdded);
  const sources = [...new Set(story.articles.flatMap(({ id, source }) => (added.has(id) && source) || []))];
  const named = joined(
    sources.slice(0, SOURCES_NAMED).map((source) => h('bdi', source)),
    ', ',
  );
  const confirming = [...new Set(claimsConfirmed.flatMap(({ languages }) => languages))];
  const absorbed = before ? revision.mergedFrom.length - before.mergedFrom.length : 0;
  const title = forReader(revision.title, reader);
  const isRetitled = before && title && title.text !== forReader(before.title, reader)?.text;
  return [
    revision.status === 'closed' && h('b', 'The story closed'),
    revision.revision === 1 && revision.splitFrom && h('b', 'Split from another story'),
    absorbed > 0 && h('b', `${counted(absorbed, 'story', 'stories')} merged into this one`),
    languagesJoined.length > 0 &&
      h(
        'b',
        revision.revision === 1
          ? `First reported in ${languageNames(languagesJoined)}`
          : `${languageNames(languagesJoined)} joined`,
      ),
    figuresRevised.length > 0 && h('b.problem', `${counted(figuresRevised.length, 'figure')} changed`),
    added.size > 0 && [
      counted(added.size, 'article'),
      named.length > 0 && [' from ', named],
      sources.length > SOURCES_NAMED && ' and others',
    ],
    articlesRemoved.length > 0 && `${counted(articlesRemoved.length, 'article')} moved to another story`,
    claimsAdded.length > 0 && counted(claimsAdded.length, 'new claim'),
    confirming.length > 0 &&
      `${counted(claimsConfirmed.length, 'claim')} confirmed in ${languageNames(confirming)}`,
    isRetitled && [
      'New headline: ',
      h('q', inLanguage(title.lang), title.text),
      translationOf(title, reader),
    ],
  ].filter(Boolean);
}

/** The revisions, the latest first. Those after `lastOpened` are marked as unseen. */
export function changeList(
  story: FullStory,
  { items, next }: Page<Revision>,
  reader: string,
  lastOpened = Infinity,
): Child {
  if (items.length === 0) return h('p.none', 'Its revisions are older than the store keeps.');
  const item = (revision: Revision) => {
    const notes = notesOn(revision, items[items.indexOf(revision) + 1], story, reader);
    const isUnseen = revision.revision > lastOpened;
    return h(
      'div.change',
      { 'data-changed': isUnseen },
      h(
        'small',
        joined([
          timeAgo(revision.time),
          `revision ${revision.revision}`,
          isUnseen && 'since you last looked',
        ]),
      ),
      notes.length > 0
        ? notes.map((note) => h('p', note))
        : h('p', 'Quotes, translations or the comparison were updated'),
    );
  };
  return [
    firstFew('changes', items, REVISIONS_SHOWN, item),
    next !== null && h('p.none', `These are the latest ${items.length}; the API has them all.`),
  ];
}

import { forReader } from '../../../../../libs/news/view/index.ts';
import { Subjects } from '../../components/subjects.tsx';
import {
  inLanguage,
  joined,
  LanguageTags,
  Names,
  Source,
  StoryLink,
  TimeAgo,
} from '../../components/text.tsx';
import type { ListedStory, Quote } from '../../shapes.ts';
import { reader, readers } from '../../state/monitor.ts';
import { lastVisitHere, opened } from '../../state/visits.ts';
import { counted, languageNames, numeral } from '../../wording.ts';

const SOURCES_NAMED = 3;
const SUBJECTS_NAMED = 2;

export const isChanged = ({ id, revision, changedAt }: ListedStory) =>
  changedAt > lastVisitHere.value && revision !== opened.value.get(id);

function Lead({ quote }: { quote: Quote }) {
  const translation = quote.translations?.[reader.value];
  return (
    <p
      class="lead"
      {...inLanguage(translation ? reader.value : quote.lang)}
      title={translation && quote.text}
    >
      {translation ?? quote.text}{' '}
      <cite>{joined([<Source of={quote} />, translation && 'machine translation'])}</cite>
    </p>
  );
}

export function StoryRow({ story }: { story: ListedStory }) {
  const { publishers, languages, articleCount, figureCount, sources } = story;
  const title = forReader(story.title, reader.value);
  const lead = forReader(story.summary, reader.value)?.find(({ text }) => text !== title?.text);
  const mine = readers.value.filter((lang) => languages.includes(lang));
  // In one order on every row, so that the eye finds a language.
  const tagged = [...new Set([...mine, ...languages.toSorted()])];
  const facts = [
    <TimeAgo time={story.updatedAt} />,
    articleCount > 1 && counted(articleCount, 'article'),
    sources.length > 0 && <Names names={sources} most={SOURCES_NAMED} />,
    story.status === 'closed' && 'closed',
    story.foundBy === 'meaning' && <i>found by meaning</i>,
  ];
  return (
    <li class="row" data-changed={isChanged(story) || undefined}>
      <p class="reach">
        <b>{numeral(publishers)}</b>
        <small>{publishers === 1 ? 'publisher' : 'publishers'}</small>
      </p>
      <div>
        <Subjects about={story.about} most={SUBJECTS_NAMED} />
        <h2>
          <StoryLink story={story} isStop />
        </h2>
        {lead && <Lead quote={lead} />}
        <p class="facts">
          <LanguageTags languages={tagged} stateOf={(lang) => (mine.includes(lang) ? 'mine' : 'plain')} />
          {isChanged(story) && <span class="flag fresh">{story.revision === 1 ? 'New' : 'Changed'}</span>}
          {figureCount > 0 && <span class="flag dispute">Figures differ</span>}
          {publishers > 1 && mine.length === 0 && (
            <span class="flag gap">Not in {languageNames(readers.value)}</span>
          )}
          <span>{joined(facts)}</span>
        </p>
      </div>
    </li>
  );
}

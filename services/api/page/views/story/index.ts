import { type StoryView, viewOf } from '../../../../../libs/news/view/index.ts';
import { get, storyPath } from '../../client.ts';
import { exportLinks, firstFew } from '../../components/controls.ts';
import { toast } from '../../components/dialog.ts';
import { quoted, sourceOf, timeAgo, wordsOf } from '../../components/text.ts';
import { type Child, h, joined } from '../../dom.ts';
import { navigate } from '../../navigation.ts';
import type { FullStory, Page, Revision } from '../../shapes.ts';
import { noteOpened, openedRevisions } from '../../storage.ts';
import { type Context, Region, setTitle, type View } from '../../view.ts';
import { counted, dateAndTime } from '../../wording.ts';
import { articleList } from './articles.ts';
import { changeList } from './changes.ts';
import { checkedTable, comparison } from './comparison.ts';
import { askToMerge } from './corrections.ts';
import { figureList } from './figures.ts';
import { mayHaveSplit, splitLinks } from './splits.ts';
import { spreadChart } from './spread.ts';

/** So many quotes of the summary leave the comparison within reach. */
const QUOTES_SHOWN = 5;

/** A story with a report this recent is called developing. */
const DEVELOPING = 12 * 3_600_000;

function stateOf({ status, updatedAt }: FullStory): Child {
  if (status !== 'open') return 'Closed';
  return Date.now() - Date.parse(updatedAt) < DEVELOPING ? h('b', 'Developing') : 'Open';
}

function section(heading: string, content: Child, attributes = {}): Child {
  return content && h('section', { 'aria-label': heading, ...attributes }, h('h2.rubric', heading), content);
}

function header(story: FullStory, { title }: StoryView, reader: string): HTMLElement {
  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      toast('The link is copied.');
    } catch {
      toast('This browser does not let the page copy. The link is the one in its address bar.');
    }
  };
  return h(
    'header.headline',
    h(
      'p.kicker',
      joined([
        stateOf(story),
        `first reported ${dateAndTime(story.openedAt)}`,
        ['latest report ', timeAgo(story.updatedAt)],
      ]),
    ),
    h('h1', title ? wordsOf(title, reader) : story.id),
    h(
      'div.toolbar',
      h(
        'p.byline',
        joined([
          h('b', counted(story.publishers, 'independent publisher')),
          counted(story.articles.length, 'article'),
          counted(story.languages.length, 'language'),
          title && ['headline from ', sourceOf(title)],
        ]),
      ),
      h(
        'div.actions',
        h('button.button', { onclick: copyLink, 'data-key': 'copy' }, 'Copy link'),
        exportLinks(`${storyPath(story.id)}/export`, new URLSearchParams({ reader })),
        story.status === 'open' &&
          h('button.button', { onclick: () => askToMerge(story, reader), 'data-key': 'merge' }, 'Merge…'),
      ),
    ),
    splitLinks(story, reader),
    story.degraded &&
      h(
        'p.caveat',
        'Made without the language model, by words alone: reports in other languages may be missing.',
      ),
  );
}

/** One story. `encodedId` is as the address has it. */
export function storyView(encodedId: string, context: Context): View {
  const { reader } = context;
  const openedBefore = openedRevisions();
  const region = new Region(fetchStory, draw);
  let shown: FullStory | undefined;

  async function fetchStory() {
    const [story, revisions] = await Promise.all([
      get<FullStory>(`stories/${encodedId}?${new URLSearchParams({ reader })}`),
      get<Page<Revision>>(`stories/${encodedId}/revisions`),
    ]);
    return { story, revisions };
  }

  function draw({ story, revisions }: { story: FullStory; revisions: Page<Revision> }): Child {
    if (!region.element.isConnected) return undefined;
    const address = `/${storyPath(story.id)}`;
    if (address !== location.pathname) {
      navigate(address + location.search, { replace: true });
      return undefined;
    }
    shown = story;
    noteOpened(story.id, story.revision);
    const view = viewOf(story, reader, { readers: context.overview.readers });
    const { title, summary, figures, checked } = view;
    const translation = title?.translations?.[reader];
    setTitle(translation ? `${translation} (machine translation)` : title?.text);
    return h(
      'article.story',
      header(story, view, reader),
      h(
        'div.opening',
        section(
          'Summary',
          h(
            'div.summary',
            firstFew('summary', summary, QUOTES_SHOWN, (quote) => quoted(quote, reader)),
          ),
        ),
        h(
          'div',
          section('Figures that differ', figureList(figures, reader)),
          section('Spread by language', spreadChart(story)),
        ),
      ),
      section('Across languages', comparison(story, view, context)),
      h(
        'div.opening',
        h(
          'div',
          section('What was checked', checkedTable(checked)),
          section('Articles', articleList(story, reader)),
        ),
        section('What changed', changeList(story, revisions, reader, openedBefore.get(story.id))),
      ),
    );
  }

  return {
    element: region.element,
    enter: () => void region.load(),
    refresh(storyIds) {
      if (!storyIds || !shown || storyIds.has(shown.id) || mayHaveSplit(shown)) region.refresh();
    },
  };
}

import { getFirst } from '../client.ts';
import { exportLinks, tabs } from '../components/controls.ts';
import { type Child, h, redraw } from '../dom.ts';
import { queryNow } from '../navigation.ts';
import type { ListedStory, StoryPage } from '../shapes.ts';
import { lastVisit, markAllSeen, openedRevisions } from '../storage.ts';
import { type Context, notice, Region, setTitle, type View } from '../view.ts';
import { counted } from '../wording.ts';
import { apiQuery, clearFilters, filterControls, filtersInUse } from './filters.ts';
import { storyRow } from './story-row.ts';

const PAGE = 40;
/** Scrolled further than this, the reader is in the list, and it must not move under them. */
const TOP = 120;
/** An export holds no more stories. */
const MOST_EXPORTED = 1000;

const WIDE = matchMedia('(min-width: 861px)');

/** The stories, ranked, searched and filtered as the address says. */
export function listView(context: Context): View {
  let count = PAGE;
  let search: string | undefined;
  let facets = '';

  const results = new Region(fetchStories, draw);
  const filters = h('div');
  const summary = h('summary.button');
  const sidebar = h('details.filters', { open: WIDE.matches }, summary, filters);
  const waiting = h(
    'button.waiting',
    { hidden: true, onclick: () => scrollTo(0, 0) },
    '↑ Stories have changed',
  );

  WIDE.addEventListener('change', () => sidebar.toggleAttribute('open', WIDE.matches));
  window.addEventListener('scroll', () => {
    if (!waiting.hidden && waiting.isConnected && scrollY <= TOP) update();
  });

  async function fetchStories() {
    const query = apiQuery();
    query.set('reader', context.reader);
    const page = await getFirst<StoryPage>('stories', query, count);
    const [opened, since] = [openedRevisions(), lastVisit()];
    const isChanged = ({ id, revision, changedAt }: ListedStory) =>
      changedAt > since && revision !== opened.get(id);
    return { ...page, changed: page.items.filter(isChanged).map(({ id }) => id) };
  }

  function draw(page: StoryPage & { changed: string[] }): Child {
    const { items, total, next, changed } = page;
    const rows = items.map((story) => storyRow(story, context, changed.includes(story.id)));
    const showMore = () => {
      count += PAGE;
      results.refresh();
    };
    return [
      heading(page, changed.length > 0 && h('button.plain', { onclick: seeAll }, 'Mark all as seen')),
      items.length > 0 ? h('ol.rows', rows) : emptiness(),
      next !== null &&
        h(
          'button.button.further',
          { onclick: showMore, 'data-key': 'more' },
          `Show more (${items.length} of ${counted(total, 'story', 'stories')})`,
        ),
    ];
  }

  function heading({ total, searchedBy, unencoded = 0 }: StoryPage, markSeen: Child): Child {
    const q = queryNow().get('q');
    const query = apiQuery();
    query.set('reader', context.reader);
    const feed = h('a.button', { href: `/feed.atom?${query}` }, 'Atom');
    query.set('limit', String(MOST_EXPORTED));
    const sorts = Object.entries({
      '': q ? 'Best match' : 'Top',
      latest: 'Latest',
      publishers: 'Most covered',
    });
    const exported =
      total > MOST_EXPORTED ? `Export the first ${counted(MOST_EXPORTED, 'story', 'stories')}` : 'Export';
    return h(
      'header.heading',
      h('h1', q ? ['Stories about “', h('bdi', q), '”'] : 'Stories'),
      h(
        'p.tally',
        h(
          'span',
          { role: 'status' },
          counted(total, 'story', 'stories'),
          searchedBy.join() === 'words' && ', matched by words alone',
          unencoded > 0 && `; ${counted(unencoded, 'story', 'stories')} cannot be searched by meaning yet`,
        ),
        filtersInUse() > 0 && clearFilters(),
        markSeen,
      ),
      h(
        'div.toolbar',
        tabs('sort', sorts, queryNow().get('sort') ?? ''),
        total > 0 &&
          h(
            'div.actions',
            { role: 'group', 'aria-label': exported, title: exported },
            exportLinks('export', query),
            feed,
          ),
      ),
    );
  }

  function seeAll(): void {
    markAllSeen();
    results.refresh();
  }

  function drawFilters(): void {
    facets = JSON.stringify(context.overview);
    summary.textContent = filtersInUse() > 0 ? `Filters (${filtersInUse()})` : 'Filters';
    // A date that is being typed would lose its place.
    if (!filters.querySelector('[type=date]:focus')) redraw(filters, filterControls(context.overview));
  }

  function update(): void {
    waiting.hidden = true;
    results.refresh();
  }

  return {
    element: h('div.front', sidebar, results.element, waiting),
    enter() {
      setTitle(queryNow().get('q') ?? undefined);
      drawFilters();
      if (search === location.search) {
        if (scrollY <= TOP) update();
        return;
      }
      [search, count, waiting.hidden] = [location.search, PAGE, true];
      void results.load();
    },
    refresh(storyIds) {
      if (facets !== JSON.stringify(context.overview) && !filters.querySelector('select:focus'))
        drawFilters();
      if (scrollY <= TOP) update();
      else if (storyIds) waiting.hidden = false;
    },
  };
}

function emptiness(): HTMLElement {
  if (filtersInUse() > 0) return notice('No story passes these filters', clearFilters());
  if (queryNow().has('q'))
    return notice('Nothing found', 'Try other words, or describe the event in a short sentence.');
  const feeds = h('a', { href: '/feeds' }, 'See how the feeds are doing');
  return notice('No stories yet', 'They appear here as the feeds bring articles. ', feeds);
}

import { get, send } from '../client.ts';
import { field } from '../components/controls.ts';
import { externalLink, timeAgo } from '../components/text.ts';
import { type Child, h, joined } from '../dom.ts';
import type { FeedRow, Page } from '../shapes.ts';
import { askToChange } from '../signing-in.ts';
import { notice, Region, regionView, type View } from '../view.ts';
import { counted, countryName, languageName, numeral, sentence } from '../wording.ts';

/** In the order of the list: what needs a look comes first. */
const STATES = { failing: 'Failing', gone: 'Gone', waiting: 'Waiting', ok: 'Working' };
const COLUMNS = ['Feed', 'State', 'Language and country', 'Last read', 'Last new item', 'Items a day'];

const placeOf = ({ state }: FeedRow) => Object.keys(STATES).indexOf(state);

function askToAdd(done: () => void): void {
  const input = (name: string, placeholder: string, more = {}) => h('input', { name, placeholder, ...more });
  void askToChange({
    heading: 'Add a feed',
    verb: 'Add',
    content: [
      field(
        'Address of a feed or a site',
        input('url', 'https://example.org/world.rss', { required: true, inputmode: 'url' }),
      ),
      field('Name (optional)', input('name', "The feed's own title")),
      field('Publisher (optional)', input('publisher', 'Feeds of one publisher count once')),
      field('Country (optional)', input('country', 'Two letters, such as QA', { pattern: '[A-Za-z]{2}' })),
    ],
    async act(fields) {
      const given = [...fields].map(([name, value]) => [name, String(value).trim()]);
      const { url = '', ...rest } = Object.fromEntries(given.filter(([, value]) => value));
      await send('POST', 'feeds', { ...rest, url: url.includes('://') ? url : `https://${url}` });
      done();
      return 'The feed is added, and will be polled shortly.';
    },
  });
}

function askToRemove({ url, name }: FeedRow, done: () => void): void {
  void askToChange({
    heading: 'Remove this feed?',
    verb: 'Remove',
    content: h('p', h('bdi', name), ' will no longer be polled. Its articles stay in their stories.'),
    async act() {
      await send('DELETE', `feeds?${new URLSearchParams({ url })}`);
      done();
      return 'The feed is removed.';
    },
  });
}

function feedRow(feed: FeedRow, done: () => void): HTMLElement {
  const { url, name, state, error, lang, country, lastSuccess, lastNewItem, itemsPerDay } = feed;
  const cells: Child[] = [
    [h('b', h('bdi', name)), h('small.address', { title: url }, externalLink(url, url))],
    [h('span.state', { 'data-state': state }, STATES[state]), error && h('small', sentence(error))],
    joined([lang && languageName(lang), country && countryName(country)]),
    lastSuccess ? timeAgo(lastSuccess) : 'never',
    lastNewItem ? timeAgo(lastNewItem) : 'none yet',
    itemsPerDay === undefined ? '–' : numeral(Math.round(itemsPerDay)),
  ];
  const remove = { 'aria-label': `Remove ${name}`, 'data-key': url, onclick: () => askToRemove(feed, done) };
  return h(
    'tr',
    cells.map((cell, index) => h('td', { 'data-column': COLUMNS[index] }, cell)),
    h('td', h('button.plain', remove, 'Remove')),
  );
}

export function feedsView(): View {
  const region = new Region(() => get<Page<FeedRow>>('feeds'), draw);
  const refresh = () => region.refresh();

  function draw({ items }: Page<FeedRow>): Child {
    const feeds = items.toSorted((a, b) => placeOf(a) - placeOf(b) || a.name.localeCompare(b.name));
    const tally = Object.entries(STATES).map(([state, label]) => {
      const count = items.filter((feed) => feed.state === state).length;
      return count > 0 && `${numeral(count)} ${label.toLowerCase()}`;
    });
    const add = h(
      'button.button.primary',
      { onclick: () => askToAdd(refresh), 'data-key': 'add' },
      'Add a feed',
    );
    const head = h(
      'tr',
      COLUMNS.map((column) => h('th', { scope: 'col' }, column)),
      h('td'),
    );
    return [
      h(
        'header.heading',
        h('h1', 'Feeds'),
        h('p.tally', joined([counted(items.length, 'feed'), ...tally])),
        add,
      ),
      feeds.length > 0
        ? h(
            'table.feeds',
            h('thead', head),
            h(
              'tbody',
              feeds.map((feed) => feedRow(feed, refresh)),
            ),
          )
        : notice('No feeds', 'Add one, or publish articles to the stream yourself.'),
    ];
  }

  return regionView('Feeds', region.element, region);
}

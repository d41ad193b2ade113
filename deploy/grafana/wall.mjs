// The tables of the newsroom's dashboard, and the filters that they follow.
import { metric, tableOf, wallFilter } from './panels.mjs';

export const filters = Object.entries({
  lang: 'Language',
  topic: 'Topic',
  country: 'Country',
  tag: 'Tag',
}).map(([name, label]) => wallFilter(name, label));

/** The label is a list with commas, of which one item must be chosen. */
const among = (label, name) => `${label}=~"(.*,)?($${name})(,.*)?"`;

const chosen = metric(
  'wall_story_rank',
  among('languages', 'lang'),
  among('topic', 'topic'),
  among('countries', 'country'),
  among('tags', 'tag'),
);
// Each copy of the API reports the stories, and one may be a revision behind.
const shown = `bottomk(20, bottomk by (story) (1, ${chosen}))`;
const ofShown = (name) => `max by (story) (${metric(name)}) and on (story) ${shown}`;

export const topStories = tableOf({
  title: 'Top stories',
  about:
    'The 20 open stories that rank highest by independent publishers and recency, without routine and muted ones.',
  none: 'No such story',
  height: 20,
  hidden: ['story'],
  sortBy: 'Rank',
  columns: {
    Rank: { expr: `max by (story, title, summary, topic, languages, link) (${shown})`, width: 70 },
    Story: { label: 'title', wraps: true, width: 340 },
    Summary: { label: 'summary', wraps: true },
    Topic: { label: 'topic', width: 110 },
    Languages: { label: 'languages', width: 160 },
    Age: { expr: `time() - (${ofShown('wall_story_opened_seconds')})`, unit: 's', width: 100 },
    Publishers: { expr: ofShown('wall_story_publishers'), width: 100 },
    'In the last hour': { expr: ofShown('wall_story_new_publishers'), width: 130, colours: [[2, 'orange']] },
    Link: { label: 'link' },
  },
});

const only = `max by (story, lang, quote) (${metric('wall_story_only')})`;

export const onlyInOne = tableOf({
  title: 'Only in one language',
  about:
    'Of those stories, what the articles read in their other languages lack. These may be no more than headlines: the story says what was checked.',
  none: 'Nothing is known to be in one language only',
  height: 10,
  hidden: ['story'],
  sortBy: 'Rank',
  columns: {
    Rank: { expr: `${only} * on (story) group_left (title, link) ${shown}`, width: 70 },
    Story: { label: 'title', wraps: true, width: 340 },
    'Only in': { label: 'lang', width: 90 },
    Quote: { label: 'quote', wraps: true },
    Link: { label: 'link' },
  },
});

export const blindSpots = tableOf({
  title: 'Blind spots',
  about:
    "Large elsewhere, and still absent from the readers' languages. Of the filters, it follows the language.",
  none: 'None. They come from an alert rule with "on: blind-spot".',
  span: 14,
  height: 9,
  sortBy: 'Publishers',
  descending: true,
  columns: {
    Story: { label: 'title', wraps: true },
    Publishers: {
      expr: `max by (title, languages, link) (${metric('blind_spot_publishers', among('languages', 'lang'))})`,
      width: 100,
    },
    Languages: { label: 'languages', width: 160 },
    Link: { label: 'link' },
  },
});

const feeds = (...matchers) => `sum by (lang) (${metric('language_feeds', ...matchers)})`;
const followed = (expr) => `${expr} and on (lang) (${feeds()} > 0)`;

export const feedHealth = tableOf({
  title: 'Feeds by language',
  about:
    'A story may seem absent from a language whose feeds are down. `und` are feeds that declare no language.',
  none: 'No feed',
  span: 10,
  height: 9,
  sortBy: 'Failing',
  descending: true,
  columns: {
    Language: { label: 'lang' },
    Working: { expr: followed(feeds('state="ok"')) },
    Failing: { expr: followed(feeds('state=~"failing|gone"')), colours: [[1, 'red']] },
    'Since a new item': {
      expr: `time() - (max by (lang) (${metric('language_last_item_seconds')}) > 0)`,
      unit: 's',
      colours: [[6 * 3600, 'orange']],
    },
  },
});

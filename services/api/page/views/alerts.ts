import { getFirst, storyPath } from '../client.ts';
import { tabs } from '../components/controls.ts';
import { languageTag, timeAgo, wordsOf } from '../components/text.ts';
import { type Child, h, joined } from '../dom.ts';
import { queryNow } from '../navigation.ts';
import type { AlertEvent, Page, Trigger } from '../shapes.ts';
import { lastVisit } from '../storage.ts';
import { type Context, notice, Region, regionView, type View } from '../view.ts';
import { counted } from '../wording.ts';

const PAGE = 50;

const TRIGGERS: Record<Trigger, string> = {
  'new-story': 'New story',
  'new-language': 'New language',
  surge: 'Surge',
  'figures-differ': 'Figures differ',
  'blind-spot': 'Blind spot',
};

function alertRow({ id, time, data: alert }: AlertEvent, reader: string): HTMLElement {
  const link = { href: `/${storyPath(alert.storyId)}`, 'data-key': id, 'data-stop': true };
  const facts = [
    alert.on !== 'new-story' && counted(alert.publishers, 'publisher'),
    alert.rule !== alert.on && `rule “${alert.rule}”`,
    alert.demo
      ? 'fictional, so sent to no destination'
      : alert.backfill && 'from old articles, so sent to no destination before a fresh report',
  ];
  return h(
    'li.row.alert',
    { 'data-changed': time > lastVisit() },
    h('p.occasion', { 'data-on': alert.on }, h('b', TRIGGERS[alert.on]), timeAgo(time)),
    h(
      'div',
      h('h2', h('a', link, wordsOf(alert.quote, reader))),
      h('p.lead', alert.reason),
      h(
        'p.facts',
        h(
          'span.tags',
          alert.languages.map((lang) => languageTag(lang)),
        ),
        h('span', joined(facts)),
      ),
    ),
  );
}

export function alertsView({ reader }: Context): View {
  let count = PAGE;
  const on = () => queryNow().get('on') ?? '';
  const region = new Region(
    () => getFirst<Page<AlertEvent>>('alerts', new URLSearchParams({ on: on(), reader }), count),
    draw,
  );

  function draw({ items, next }: Page<AlertEvent>): Child {
    const showMore = () => {
      count += PAGE;
      region.refresh();
    };
    return [
      h(
        'header.heading',
        h('h1', 'Alerts'),
        h('div.toolbar', tabs('on', [['', 'All'], ...Object.entries(TRIGGERS)], on())),
      ),
      items.length > 0
        ? h(
            'ol.rows',
            items.map((alert) => alertRow(alert, reader)),
          )
        : notice(
            on() ? 'No alert of this kind' : 'No alerts yet',
            'Rules are set under “alerts” in crosswire.yaml. Each fires once for a story.',
          ),
      next !== null && h('button.button.further', { onclick: showMore, 'data-key': 'more' }, 'Show more'),
    ];
  }

  return regionView('Alerts', h('div.single', region.element), region, { followsStories: true });
}

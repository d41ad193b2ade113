import { storyPath, withQuery } from '../client.ts';
import { Tabs } from '../components/controls.tsx';
import { Notice, Region, useTitle } from '../components/region.tsx';
import { Rows, useRows } from '../components/rows.tsx';
import { joined, LanguageTags, TimeAgo, Words } from '../components/text.tsx';
import type { AlertEvent, Page, Trigger } from '../shapes.ts';
import { parameter } from '../state/address.ts';
import { reader } from '../state/monitor.ts';
import { lastVisit } from '../state/visits.ts';
import { counted } from '../wording.ts';

const TRIGGERS: Record<Trigger, string> = {
  'new-story': 'New story',
  'new-language': 'New language',
  surge: 'Surge',
  'figures-differ': 'Figures differ',
  'blind-spot': 'Blind spot',
};

function AlertRow({ event: { id, time, data: alert } }: { event: AlertEvent }) {
  const facts = [
    alert.on !== 'new-story' && counted(alert.publishers, 'publisher'),
    alert.rule !== alert.on && `rule “${alert.rule}”`,
    alert.demo
      ? 'fictional, so sent to no destination'
      : alert.backfill && 'from old articles, so sent to no destination before a fresh report',
  ];
  return (
    <li class="row alert" data-changed={time > lastVisit.value || undefined}>
      <p class="occasion" data-on={alert.on}>
        <b>{TRIGGERS[alert.on]}</b>
        <TimeAgo time={time} />
      </p>
      <div>
        <h2>
          <a class="title" href={`/${storyPath(alert.storyId)}`} data-key={id} data-stop>
            <Words of={alert.quote} />
          </a>
        </h2>
        <p class="lead">{alert.reason}</p>
        <p class="facts">
          <LanguageTags languages={alert.languages} />
          <span>{joined(facts)}</span>
        </p>
      </div>
    </li>
  );
}

export function Alerts() {
  useTitle('Alerts');
  const on = parameter('on');
  const asked = useRows<Page<AlertEvent>>(withQuery('alerts', { on, reader: reader.value }));
  return (
    <div class="single">
      <header class="heading">
        <h1>Alerts</h1>
        <div class="toolbar">
          <Tabs parameter="on" options={[['', 'All'], ...Object.entries(TRIGGERS)]} chosen={on} />
        </div>
      </header>
      <Region asked={asked}>
        {(list) =>
          list.items.length > 0 ? (
            <Rows asked={asked} list={list} noun="Alerts">
              {(event) => <AlertRow key={event.id} event={event} />}
            </Rows>
          ) : (
            <Notice heading={on ? 'No alert of this kind' : 'No alerts yet'}>
              Rules are set under “alerts” in crosswire.yaml. Each fires once for a story.
            </Notice>
          )
        }
      </Region>
    </div>
  );
}

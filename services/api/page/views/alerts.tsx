import { storyPath, watchPath, withQuery } from '../client.ts';
import { Tabs } from '../components/controls.tsx';
import { Notifications } from '../components/notifications.tsx';
import { Notice, Region, useTitle } from '../components/region.tsx';
import { Rows, useRows } from '../components/rows.tsx';
import { joined, LanguageTags, TimeAgo, Words } from '../components/text.tsx';
import type { AlertEvent, FollowUp, Page, Trigger } from '../shapes.ts';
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

const FOLLOW_UPS: Record<FollowUp, string> = { merge: 'Merged', split: 'Split', figure: 'Figure changed' };

function AlertRow({ event: { id, time, data: alert } }: { event: AlertEvent }) {
  const facts = [
    alert.on !== 'new-story' && counted(alert.publishers, 'publisher'),
    alert.watch
      ? [
          'watch ',
          <a href={`/${watchPath(alert.rule)}`}>
            <bdi>{alert.rule}</bdi>
          </a>,
        ]
      : alert.rule !== alert.on && `rule “${alert.rule}”`,
    alert.demo
      ? 'fictional, so sent to no destination'
      : alert.backfill && 'from old articles, so sent to no destination before a fresh report',
  ];
  return (
    <li class="row alert" data-changed={time > lastVisit.value || undefined}>
      <p class="occasion" data-on={alert.on}>
        <b>{alert.followUp ? FOLLOW_UPS[alert.followUp.kind] : TRIGGERS[alert.on]}</b>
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
  const asked = useRows<Page<AlertEvent>>(withQuery('alerts', { on, muted: 'false', reader: reader.value }));
  return (
    <div class="single">
      <header class="heading">
        <h1>Alerts</h1>
        <p class="tally" />
        <Notifications kind="alerts" />
      </header>
      <div class="toolbar sorts">
        <Tabs parameter="on" options={[['', 'All'], ...Object.entries(TRIGGERS)]} chosen={on} />
      </div>
      <Region asked={asked}>
        {(list) =>
          list.items.length > 0 ? (
            <Rows asked={asked} list={list} noun="Alerts">
              {(event) => <AlertRow key={event.id} event={event} />}
            </Rows>
          ) : (
            <Notice heading={on ? 'No alert of this kind' : 'No alerts yet'}>
              A <a href="/watches">watch</a> can raise them, and so can a rule under “alerts” in
              crosswire.yaml. Each fires once for a story.
            </Notice>
          )
        }
      </Region>
    </div>
  );
}

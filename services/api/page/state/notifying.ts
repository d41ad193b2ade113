import { signal } from '@preact/signals';
import { forDisplay } from '../../../../libs/platform/display/index.ts';
import { get, RequestFailure, storyPath, withQuery } from '../client.ts';
import type { AlertEvent, Page, SentList } from '../shapes.ts';
import { counted, dateAndTime, titleFor } from '../wording.ts';
import { navigate } from './address.ts';
import { lastDue } from './daily.ts';
import { listeners } from './live.ts';
import { reader } from './monitor.ts';
import { recall, recallMap, remember, rememberMap } from './storage.ts';

/** A hidden tab has no events, and asks this often. */
const LOOK_EVERY = 30_000;
/** More stories than this make one notification. */
const BURST = 3;
const MOST_ALERTS = 50;

export type Kind = 'alerts' | 'briefings';

interface Notice {
  title: string;
  body: string;
  path: string;
}

/** The time of the latest of a kind, by the monitor's clock, and what to say of those after a time. */
type Source = (after: string) => Promise<{ latest: string | undefined; notices: Notice[] }>;

const READY = 'Your briefing is ready';

export const briefingTime = () => recall('briefAt') ?? '07:00';

/** Where the monitor has no schedule, the browser keeps one. One briefing stands for all the days missed. */
function dailyBriefing(after: string): Awaited<ReturnType<Source>> {
  const due = (daysBack: number) => lastDue(briefingTime(), new Date(), daysBack).toJSON();
  if (due(0) <= after) return { latest: after, notices: [] };
  const since = after && after < due(1) ? after : due(1);
  const path = withQuery('/briefing', { since });
  return { latest: due(0), notices: [{ title: READY, body: `The news since ${dateAndTime(since)}`, path }] };
}

const SOURCES: Record<Kind, Source> = {
  async alerts(after) {
    const query = { muted: 'false', reader: reader.value, limit: String(MOST_ALERTS) };
    const { items } = await get<Page<AlertEvent>>(withQuery('alerts', query));
    const fresh = items.filter(({ time, data }) => time > after && !data.backfill).map(({ data }) => data);
    const notices = [...Map.groupBy(fresh, ({ storyId }) => storyId)].map(([id, own]) => ({
      title: titleFor(own[0]?.quote, reader.value),
      body: own.map(({ reason }) => reason).join(' '),
      path: `/${storyPath(id)}`,
    }));
    const digest = {
      title: `Alerts on ${counted(notices.length, 'story', 'stories')}${fresh.length === MOST_ALERTS ? ' or more' : ''}`,
      body: notices
        .slice(0, BURST)
        .map(({ title }) => title)
        .join(' · '),
      path: '/alerts',
    };
    return {
      latest: items
        .map(({ time }) => time)
        .sort()
        .at(-1),
      notices: notices.length > BURST ? [digest] : notices,
    };
  },
  async briefings(after) {
    const { items, schedules } = await get<SentList>('briefings');
    if (schedules.length === 0) return dailyBriefing(after);
    const [last] = items;
    if (!last || last.time <= after) return { latest: last?.time, notices: [] };
    const path = withQuery('/briefing', { sent: last.id });
    return {
      latest: last.time,
      notices: [{ title: READY, body: counted(last.stories, 'story', 'stories'), path }],
    };
  },
};

/** A browser has them only for a page on loopback or HTTPS. */
export const canNotify = isSecureContext && 'Notification' in window;

/** For each kind that is wanted, the time up to which any tab has notified. */
export const notified = signal(recallMap<string>('notified'));

function note(kind: Kind, time: string | undefined): void {
  const times = recallMap<string>('notified');
  if (time === undefined) times.delete(kind);
  else times.set(kind, time);
  rememberMap('notified', times);
  notified.value = times;
}

/** A time that has passed today is first due tomorrow. */
export function setBriefingTime(time: string): void {
  remember('briefAt', time);
  if (recallMap('notified').has('briefings')) note('briefings', new Date().toJSON());
}

function show({ title, body, path }: Notice): void {
  const notification = new Notification(forDisplay(title), {
    body: forDisplay(body),
    icon: '/assets/icon.svg',
  });
  notification.addEventListener('click', () => {
    window.focus();
    navigate(path);
    notification.close();
  });
}

async function look(kind: Kind): Promise<void> {
  const after = recallMap<string>('notified').get(kind);
  if (after === undefined || Notification.permission !== 'granted') return;
  try {
    const { latest = after, notices } = await SOURCES[kind](after);
    if (!recallMap('notified').has(kind)) return;
    if (latest > after) note(kind, latest);
    notices.forEach(show);
  } catch (failure) {
    if (!(failure instanceof RequestFailure)) throw failure;
  }
}

/** What came before it was turned on is not told. Throws in words for the reader. */
export async function setNotifying(kind: Kind, isWanted: boolean): Promise<void> {
  if (!isWanted) return note(kind, undefined);
  if ((await Notification.requestPermission()) !== 'granted')
    throw new Error('This browser blocks notifications from this page. Allow them beside its address bar.');
  const { latest = '' } = await SOURCES[kind]('');
  try {
    show({
      title: 'crosswire',
      body: `New ${kind} will appear like this while a tab of the page is open.`,
      path: location.href,
    });
  } catch {
    throw new Error('This browser lets no page show notifications of its own.');
  }
  note(kind, latest);
}

export function keepNotifying(): void {
  if (!canNotify) return;
  // One tab at a time, so that nothing is told twice.
  const lookAtAll = () =>
    navigator.locks.request('crosswire.notified', { ifAvailable: true }, async (lock) => {
      if (lock) for (const kind of Object.keys(SOURCES) as Kind[]) await look(kind);
    });
  listeners.add(lookAtAll);
  setInterval(() => document.hidden && lookAtAll(), LOOK_EVERY);
}

import { useLayoutEffect } from 'preact/hooks';
import { get, watchPath, withQuery } from '../../client.ts';
import type { ListedWatch, WatchList } from '../../shapes.ts';
import { useAnswer } from '../../state/answers.ts';
import { endWatchVisit, lastSeenOf } from '../../state/watch-visits.ts';
import { counted, numeral } from '../../wording.ts';

const WATCHES_IN_STRIP = 8;

/** With what is new in it since the reader's last visit to it. */
export type VisitedWatch = ListedWatch & { since: string };

export async function getWatch(name: string, since: string): Promise<VisitedWatch> {
  return { ...(await get<ListedWatch>(withQuery(watchPath(name), { since, days: '1' }))), since };
}

/** Watches that count from one moment, as those that were never opened do, take one request. */
async function getWatches(): Promise<VisitedWatch[]> {
  const { items } = await get<WatchList>('watches');
  const seen = lastSeenOf(items.map(({ name }) => name));
  const withNews = new Map<string, VisitedWatch>();
  for (const [since, own] of Map.groupBy(items, ({ name }) => seen(name))) {
    const found =
      own.length > 1
        ? (await get<WatchList>(withQuery('watches', { since }))).items
        : await Promise.all(own.map(({ name }) => getWatch(name, since)));
    for (const watch of found) if (seen(watch.name) === since) withNews.set(watch.name, { ...watch, since });
  }
  return items.flatMap(({ name }) => withNews.get(name) ?? []);
}

export function useWatches() {
  useLayoutEffect(endWatchVisit, []);
  return useAnswer('watches with their news', { ask: getWatches });
}

/** What a watch has gained since the last visit, as links to just those stories. */
export function News({ watch }: { watch: VisitedWatch }) {
  const { name, since, new: fresh = 0, grown = 0 } = watch;
  const link = (filter: string, text: string) => (
    <a class="flag" href={withQuery(`/${watchPath(name)}`, { [filter]: since })}>
      {text}
    </a>
  );
  if (grown === 0 && fresh === 0) return <span>Nothing new since your last visit</span>;
  return (
    <span>
      Since your last visit: {fresh > 0 && link('newSince', counted(fresh, 'new story', 'new stories'))}
      {fresh > 0 && grown > fresh && ', of '}
      {grown > fresh && link('grownSince', `${numeral(grown)} with new reports`)}
    </span>
  );
}

export function alertsOf({ alerts }: ListedWatch): string {
  if (!alerts) return 'No alerts';
  const to = alerts.to.length > 0 ? `, to ${alerts.to.join(', ')}` : '';
  return `Alerts at ${counted(alerts.minPublishers, 'publisher')}${to}`;
}

/** The watches on the front page, those with news first. */
export function WatchStrip() {
  const watches = useWatches().answer ?? [];
  if (watches.length === 0) return null;
  const shown = watches
    .toSorted((a, b) => Math.sign(b.new ?? 0) - Math.sign(a.new ?? 0))
    .slice(0, WATCHES_IN_STRIP);
  return (
    <nav class="strip" aria-label="Your watches">
      {shown.map(({ name, new: fresh = 0 }) => (
        <a key={name} class="button" href={`/${watchPath(name)}`}>
          <bdi>{name}</bdi> {fresh > 0 && <b class="fresh">{numeral(fresh)} new</b>}
        </a>
      ))}
      {watches.length > shown.length && <a href="/watches">All {numeral(watches.length)}</a>}
    </nav>
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import { counted } from '../../libs/platform/display/index.ts';
import {
  createFeedChecker,
  type FeedChecker,
  listFeeds,
  mayBeList,
  shownAddress,
  syncFeeds,
  whyNoFeedWorks,
} from '../../libs/sources/feed-list/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import type { Settings } from './config/index.ts';
import type { Resources } from './resources.ts';

const CHECK_INTERVAL = 1000;
/** Between tries at a list that could not be fetched, as when the monitor started before the network. */
const LIST_RETRY = 60_000;

/** Brings the feed list in line with the settings, and gives the means to tell the user if no feed works. */
export async function followFeeds(
  resources: Resources,
  runtime: Runtime,
  settings: Settings,
  { once, demoCommand }: { once: boolean; demoCommand: string },
) {
  const { log } = resources.telemetry;
  // The exit status of a monitor that stays up tells only how it ended.
  const report = (problem: string) => (once ? resources.problem(problem) : log.error(problem));
  const since = Date.now();
  const first = await syncFeeds(runtime, settings, resources.signal);
  const { feeds, problems } = first;
  let { lacksList } = first;
  for (const problem of problems) report(problem);
  for (const url of first.removed)
    log.warn(`${shownAddress(url)} is named, but was removed; \`crosswire feeds add\` brings it back`);
  const following = `following ${counted(feeds.length, 'feed')}`;
  if (feeds[0]?.origin === 'bundled')
    log.info(`${following} from the bundled list; name your own with --feeds`);
  else if (settings.feeds.length === 0 && feeds.some(({ origin }) => origin === 'named'))
    log.info(`${following}, as named at an earlier start; \`crosswire feeds remove\` drops one`);
  else log.info(following);

  const lookedAt = new Set<string>();

  async function syncAgain() {
    const synced = await syncFeeds(runtime, settings, resources.ending);
    for (const problem of synced.problems.filter((text) => !problems.includes(text))) {
      problems.push(problem);
      report(problem);
    }
    ({ lacksList } = synced);
    return synced.feeds;
  }

  /** Follows the feeds of named addresses that their polls showed to be lists. Tells whether there were any. */
  async function takeUpLists(): Promise<boolean> {
    const doubted = (await namedFeeds()).filter((row) => mayBeList(row) && !lookedAt.has(row.url));
    if (doubted.length === 0) return false;
    for (const { url } of doubted) lookedAt.add(url);
    const stillFeeds = new Set((await syncAgain()).map(({ url }) => shownAddress(url)));
    const lists = doubted.map(({ url }) => shownAddress(url)).filter((url) => !stillFeeds.has(url));
    for (const url of lists) log.info(`${url} is a list, and its feeds are followed`);
    return lists.length > 0;
  }

  async function namedFeeds() {
    return (await listFeeds(runtime)).filter(({ origin }) => origin === 'named');
  }

  async function watchFirstPolls(): Promise<void> {
    for (let isWaiting = true; isWaiting; ) {
      await sleep(CHECK_INTERVAL, undefined, { signal: resources.ending });
      isWaiting = (await namedFeeds()).some(({ state }) => state === 'waiting');
      await takeUpLists();
    }
    const text = await complaint(true);
    if (text) log.warn(text);
  }

  /** An address that has never been read may be a list too. */
  async function awaitLists(): Promise<void> {
    while (lacksList || (await namedFeeds()).some(({ lastSuccess }) => !lastSuccess)) {
      await sleep(LIST_RETRY, undefined, { signal: resources.ending });
      if (lacksList) await syncAgain();
      await takeUpLists();
    }
  }

  async function complaint(wait: boolean): Promise<string | undefined> {
    const why = await whyNoFeedWorks(runtime, { since, wait, signal: resources.ending });
    return why && !resources.ending.aborted
      ? `${why}. To see crosswire at work without them: ${demoCommand}`
      : undefined;
  }

  return {
    takeUpLists,
    /** Goes on in the background: takes up lists, and warns if all feeds fail. */
    watchFirstPolls(): void {
      // Whatever breaks the reading breaks the stages too, and is reported from there.
      watchFirstPolls()
        .then(awaitLists)
        .catch(() => {});
    },
    /** After each feed has been polled. Returns whether it was so. */
    async failIfNoneWorks(): Promise<boolean> {
      const text = await complaint(false);
      if (text) resources.problem(text);
      return text !== undefined;
    },
  };
}

/** Checks a feed with the limits and the parsers of a poll. They are loaded at the first check. */
export function feedCheckerOf(settings: Settings): FeedChecker {
  let checker: Promise<FeedChecker> | undefined;
  return async (entry, signal) => {
    checker ??= import('../ingest/index.ts').then(({ createParsers }) =>
      createFeedChecker(settings, createParsers().parseFeed),
    );
    return (await checker)(entry, signal);
  };
}

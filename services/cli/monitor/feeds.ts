import { syncFeeds, whyNoFeedWorks } from '../../../libs/feed-list/index.ts';
import type { Runtime } from '../../../libs/stream/index.ts';
import type { Settings } from '../config/schema.ts';
import { commandLine } from '../render/command.ts';
import { counted } from '../render/style.ts';
import type { Session } from '../session.ts';

/** Brings the feed list in line with the settings, and gives the means to tell the user if no feed works. */
export async function followFeeds(
  session: Session,
  runtime: Runtime,
  settings: Settings,
  { isDemo = false } = {},
) {
  const { log } = session.telemetry;
  const since = Date.now();
  const { feeds, problems } = await syncFeeds(runtime, settings, session.signal);
  for (const problem of problems) session.problem(problem);
  const following = `following ${counted(feeds.length, 'feed')}`;
  if (isDemo) log.info(`${following} of fictional news; the store is ${session.storeName}`);
  else if (feeds[0]?.origin === 'bundled')
    log.info(`${following} from the bundled list; name your own with --feeds`);
  else log.info(following);

  async function complaint(wait: boolean): Promise<string | undefined> {
    const why = await whyNoFeedWorks(runtime, { since, wait, signal: session.ending });
    return why && !session.ending.aborted
      ? `${why}. To see crosswire at work without them: ${commandLine('run --demo')}`
      : undefined;
  }

  return {
    /** Goes on in the background, until a feed has answered or all have failed. */
    warnIfNoneWorks(): void {
      // Whatever breaks the reading breaks the stages too, and is reported from there.
      complaint(true).then(
        (text) => text && log.warn(text),
        () => {},
      );
    },
    /** After each feed has been polled. Returns whether it was so. */
    async failIfNoneWorks(): Promise<boolean> {
      const text = await complaint(false);
      if (text) session.problem(text);
      return text !== undefined;
    },
  };
}

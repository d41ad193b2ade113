import { type Briefing, envelope } from '../../../libs/events/index.ts';
import { parseDate } from '../../../libs/language/dates/index.ts';
import {
  briefingBlocks,
  makeBriefing,
  quotesIn,
  stockOf,
  withQuotes,
} from '../../../libs/news/briefings/index.ts';
import { asMarkdown } from '../../../libs/platform/documents/index.ts';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { duration } from '../../../libs/platform/settings/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { machineZone, namedZone, STORIES } from '../../api/settings.ts';
import { publicUrlOf } from '../../monitor/config/index.ts';
import { readStories } from '../../monitor/stored-stories.ts';
import { hasNoStore, openDesk } from '../desk.ts';
import type { Session } from '../session.ts';
import { translated } from '../translation.ts';

interface Flags {
  since?: string;
  until?: string;
  watch?: string[];
  stories?: number;
  timeZone?: string;
  send?: string[];
}

/** A date, a time, or how long ago. A day that ends the span counts whole. */
function timeOf(flag: '--since' | '--until', given: string, timeZone: string, now: number): number {
  const ago = duration.safeParse(given).data;
  if (ago !== undefined) return now - ago;
  const reading = parseDate(given, { timeZone });
  if (reading.time === undefined)
    throw new UsageError(`${flag}: ${reading.problem}; write it as 2026-01-31, 2026-01-31T07:00 or 12h`);
  const lastSecond =
    flag === '--until' && !given.includes(':') && parseDate(`${given} 23:59:59`, { timeZone }).time;
  return lastSecond ? lastSecond + 999 : reading.time;
}

async function withTranslations(session: Session, made: Briefing, isSent: boolean): Promise<Briefing> {
  const quotes = quotesIn(made).map(({ quote }) => quote);
  const { summary } = await translated(session, { summary: { [made.reader]: quotes } }, { isSent });
  return withQuotes(made, (quote) => summary[made.reader]?.shift() ?? quote);
}

async function send(session: Session, data: Briefing, names: readonly string[], now: number): Promise<void> {
  const { sendBriefing } = await import('../../alerter/index.ts');
  const { settings, signal } = session;
  const event = {
    ...envelope(`briefing-${now}`, 'briefing', now),
    type: 'crosswire.briefing.made' as const,
    data,
  };
  for (const [name, to] of Object.entries(settings.destinations).filter(([each]) => names.includes(each))) {
    try {
      await sendBriefing(event, to, { timeout: settings.delivery.timeout, signal });
      await session.print(
        { destination: name, id: event.id },
        () => `${forTerminal(name)} accepted the briefing.`,
      );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      session.problem(`${name} did not take the briefing: ${error.message}`);
    }
  }
}

/** It reads the stories themselves, so it needs no monitor, and works beside one. */
export async function briefing(session: Session, flags: Flags): Promise<void> {
  const { settings, reader, signal } = session;
  const { timeZone = machineZone(), stories = STORIES.usual } = flags;
  const [wrongZone] = namedZone.safeParse(timeZone).error?.issues ?? [];
  if (wrongZone) throw new UsageError(`--time-zone: ${wrongZone.message}`);
  if (stories > STORIES.most) throw new UsageError(`--stories: expected at most ${STORIES.most}`);
  const known = Object.keys(settings.destinations);
  const unknown = flags.send?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new UsageError(`no destination is named ${unknown}; there are: ${known.join(', ') || 'none'}`);
  const now = Date.now();
  const since = flags.since === undefined ? undefined : timeOf('--since', flags.since, timeZone, now);
  const until = flags.until === undefined ? undefined : timeOf('--until', flags.until, timeZone, now);
  if (flags.send && session.lacksFolder) throw new Failure(`there is no store at ${session.dataFolder}`);
  if (hasNoStore(session)) return;

  const runtime = await session.openRuntime();
  const desk = await openDesk(session, runtime);
  const readers = settings.languages;
  const stock = stockOf(await readStories(runtime, signal), desk.mutes, { readers, names: desk.names });
  signal.throwIfAborted();
  const made = await makeBriefing(stock, desk, {
    ...{ now, since, until, stories, timeZone, reader, readers, publicUrl: publicUrlOf(settings) },
    watches: flags.watch,
    withoutDemo: flags.send !== undefined,
  });
  const whole = await withTranslations(session, made, flags.send !== undefined);
  if (flags.send) return send(session, whole, flags.send, now);
  await session.print(whole, () =>
    asMarkdown(briefingBlocks(whole)).trimEnd().split('\n').map(forTerminal).join('\n'),
  );
}

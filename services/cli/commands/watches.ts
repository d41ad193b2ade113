import type { SavedWatch } from '../../../libs/events/index.ts';
import { counted } from '../../../libs/platform/display/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { watchDraftSchema } from '../../api/desk/index.ts';
import { checked, hasNoStore, openDesk } from '../desk.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';
import { queryText } from '../typed-query.ts';

function alertsOf({ alerts }: SavedWatch): string {
  if (!alerts) return 'off';
  const to = alerts.to.length > 0 ? `, to ${alerts.to.join(', ')}` : '';
  return `at ${counted(alerts.minPublishers, 'publisher')}${to}`;
}

export async function list(session: Session): Promise<void> {
  if (hasNoStore(session)) return;
  const { watches } = await openDesk(session);
  if (watches.length === 0) return session.telemetry.log.info(`${session.storeName} has no watches`);
  if (session.json) for (const watch of watches) await session.print(watch, () => '');
  const rows = watches.map((watch) => [watch.name, alertsOf(watch), watch.query].map(forTerminal));
  await session.printText(table([['watch', 'alerts', 'query'], ...rows]));
}

/** A watch that is changed keeps what the flags do not name. */
export async function add(
  session: Session,
  name: string,
  typed: string[],
  { alert, ...wished }: { alert?: boolean; to?: string[]; minPublishers?: number },
): Promise<void> {
  // Commander's own check would refuse them beside --alert too, as the two are one option to it.
  if (alert === false && (wished.to ?? wished.minPublishers) !== undefined)
    throw new UsageError('--no-alert cannot be used with --to or --min-publishers');
  const desk = await openDesk(session);
  const before = desk.watch(name);
  const { to = before?.alerts?.to, minPublishers = before?.alerts?.minPublishers } = wished;
  const alerts = (alert ?? minPublishers ?? to) ? { to, minPublishers } : undefined;
  const watch = await desk.saveWatch(
    checked(watchDraftSchema, { name, query: queryText(typed, desk.names), alerts }),
  );
  await session.print(watch, () =>
    forTerminal(
      `${before ? 'Changed' : 'Saved'} the watch ${watch.name} (alerts ${alertsOf(watch)}): ${watch.query}`,
    ),
  );
}

export async function remove(session: Session, names: string[]): Promise<void> {
  const desk = hasNoStore(session) ? undefined : await openDesk(session);
  for (const name of names) {
    const watch = desk?.watch(name);
    if (watch && (await desk?.removeWatch(name)))
      await session.print(watch, () => forTerminal(`Removed the watch ${watch.name}: ${watch.query}`));
    else session.problem(`there is no watch named ${name}`);
  }
}

import { Failure } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { muteDraftSchema } from '../../api/desk/index.ts';
import { checked, hasNoStore, openDesk } from '../desk.ts';
import { table } from '../render/table.ts';
import type { Session } from '../session.ts';

export async function list(session: Session): Promise<void> {
  if (hasNoStore(session)) return;
  const { mutes } = await openDesk(session);
  if (mutes.length === 0) return session.telemetry.log.info(`${session.storeName} has no mutes`);
  if (session.json) for (const mute of mutes) await session.print(mute, () => '');
  await session.printText(
    table([['kind', 'muted'], ...mutes.map(({ of, value }) => [of, forTerminal(value)])]),
  );
}

export async function add(session: Session, of: string, words: string[]): Promise<void> {
  const draft = checked(muteDraftSchema, { of, value: words.join(' ') });
  const mute = await (await openDesk(session)).addMute(draft);
  await session.print(mute, () => forTerminal(`Muted the ${of} ${mute.value}.`));
}

export async function remove(session: Session, of: string, words: string[]): Promise<void> {
  const mute = checked(muteDraftSchema, { of, value: words.join(' ') });
  if (hasNoStore(session) || !(await (await openDesk(session)).removeMute(mute)))
    throw new Failure(`the ${of} ${mute.value} is not muted`);
  await session.print(mute, () => forTerminal(`The ${of} ${mute.value} is no longer muted.`));
}

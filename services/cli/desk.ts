import type { z } from 'zod';
import { describeIssues } from '../../libs/events/index.ts';
import { UsageError } from '../../libs/platform/errors/index.ts';
import type { Runtime } from '../../libs/stream/index.ts';
import { Desk } from '../api/desk/index.ts';
import type { Session } from './session.ts';

/** The store's watches and mutes, as of now. */
export async function openDesk(session: Session, runtime?: Runtime): Promise<Desk> {
  const desk = new Desk(runtime ?? (await session.openRuntime()), session.settings);
  await desk.read({ follow: false, signal: session.signal });
  session.signal.throwIfAborted();
  return desk;
}

/** Says so if the folder that was named is not there. A command that only reads or removes must not make it. */
export function hasNoStore(session: Session): boolean {
  if (session.lacksFolder) session.telemetry.log.warn(`there is no store at ${session.dataFolder}`);
  return session.lacksFolder;
}

export function checked<T>(schema: z.ZodType<T>, given: unknown): T {
  const result = schema.safeParse(given);
  if (!result.success) throw new UsageError(describeIssues(result.error));
  return result.data;
}

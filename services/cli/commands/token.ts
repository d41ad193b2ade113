import { existsSync } from 'node:fs';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import type { Secret } from '../../../libs/platform/settings/index.ts';
import { storeIn } from '../../../libs/stream/index.ts';
import { Keyring, signInLink } from '../../api/access/index.ts';
import { publicUrlOf } from '../../monitor/config/index.ts';
import type { Session } from '../session.ts';

interface Options {
  read?: true;
  renew?: true;
}

async function tokenOf(session: Session, { read, renew }: Options): Promise<Secret> {
  const { settings, isOnKafka, dataFolder } = session;
  const [keyring, role] = [new Keyring(settings), read ? ('read' as const) : ('change' as const)];
  if (renew && settings.token)
    throw new UsageError('the setting token gives the token: change it there, and restart the monitor');
  if (renew || !keyring.tokenFor(role)) {
    // A token of a store that was made just now would open no monitor.
    if (!isOnKafka && !existsSync(storeIn(dataFolder)))
      throw new Failure(`${dataFolder} holds no store. Start the monitor, or name its folder with --data`);
    const runtime = await session.openRuntime();
    await keyring.load(runtime);
    if (renew) await keyring.renew(runtime);
  }
  session.signal.throwIfAborted();
  return keyring.tokenFor(role) as Secret;
}

async function show(session: Session, what: 'link' | 'token', options: Options): Promise<void> {
  const token = await tokenOf(session, options);
  const shown = { token: token.reveal(), link: signInLink(publicUrlOf(session.settings), token) };
  await session.print(shown, () => shown[what]);
}

export const link = (session: Session, options: Options) => show(session, 'link', options);
export const token = (session: Session, options: Options) => show(session, 'token', options);

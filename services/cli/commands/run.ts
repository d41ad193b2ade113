import type { Command } from 'commander';
import { signInLink } from '../../api/access/index.ts';
import { type Monitor, openMonitor } from '../../monitor/index.ts';
import { SERVICES, type ServiceName } from '../../monitor/services.ts';
import { printDigest } from '../digest.ts';
import { commandLine, onThisStore } from '../render/command.ts';
import type { Session } from '../session.ts';
import { startTicker } from '../ticker.ts';

interface RunOptions {
  once?: boolean;
  demo?: boolean;
  only?: ServiceName[];
  data?: string;
  brokers?: string;
}

/** The monitor, with its news on the terminal. */
export async function run(session: Session, _: unknown, command: Command): Promise<void> {
  const { once = false, demo = false, only, ...flags } = command.optsWithGlobals<RunOptions>();
  const demoCommand = commandLine('run --demo');
  const monitor = await openMonitor(session, { services: only ?? SERVICES, once, demo, flags, demoCommand });
  const finishTicker = only ? undefined : await startTicker(session, monitor.runtime, { stories: true });
  await monitor.work(() => announce(session, monitor));
  if (!once) return;
  await finishTicker?.();
  if (!(await monitor.failIfNoFeedWorks()) && !only) await printDigest(session, monitor.runtime);
}

/** The link goes to a terminal alone, past the log. A token that the settings give is not shown unasked. */
function announce(session: Session, { publicUrl, keyring }: Monitor): void {
  const { settings, screen, telemetry } = session;
  const made = settings.token ? undefined : keyring?.tokenFor('change');
  const isWatched = screen.isTerminal && settings.log.format !== 'json' && settings.log.level !== 'silent';
  if (made && isWatched) {
    telemetry.log.info(`serving ${publicUrl}/`);
    screen.err(`Open this link, which also lets you make changes:\n  ${signInLink(publicUrl, made)}\n`);
    return;
  }
  const flag = settings.publicUrl ? '' : ` --port ${new URL(publicUrl).port || 80}`;
  const how = settings.token
    ? ''
    : `; \`${onThisStore(session, 'link')}${flag}\` prints a link that signs in`;
  telemetry.log.info(`serving ${publicUrl}/${keyring ? ` (open it in a browser${how})` : ''}`);
}

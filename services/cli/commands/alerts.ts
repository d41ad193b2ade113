import type { Command } from 'commander';
import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { publicUrlOf } from '../../monitor/config/index.ts';
import { action } from '../action.ts';
import type { Session } from '../session.ts';

async function test(session: Session, names: string[]): Promise<void> {
  const [{ sampleAlert, sendAlert }, { forTerminal }] = await Promise.all([
    import('../../alerter/index.ts'),
    import('../../../libs/platform/telemetry/index.ts'),
  ]);
  const { settings, signal } = session;
  const known = Object.keys(settings.destinations);
  if (known.length === 0)
    throw new UsageError('the configuration has no destinations; docs/alerts.md shows how to add one');
  const unknown = names.find((name) => !known.includes(name));
  if (unknown) throw new UsageError(`no destination is named ${unknown}; there are: ${known.join(', ')}`);

  const event = sampleAlert({ ...settings, publicUrl: publicUrlOf(settings) }, Date.now());
  const chosen = Object.entries(settings.destinations).filter(
    ([name]) => names.length === 0 || names.includes(name),
  );
  await Promise.all(
    chosen.map(async ([destination, to]) => {
      try {
        await sendAlert(event, to, { timeout: settings.delivery.timeout, signal });
        await session.print(
          { destination, id: event.id },
          () => `${forTerminal(destination)} accepted the sample.`,
        );
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        session.problem(`${destination} did not take the sample: ${error.message}`);
      }
    }),
  );
}

export function register(program: Command): void {
  program
    .command('alerts')
    .description('try the alert destinations; "tail alerts" prints what has fired')
    .command('test')
    .description('send a sample alert')
    .argument('[destinations...]', 'their names (default: all)')
    .action(action(test));
}

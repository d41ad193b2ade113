import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { sampleAlert, sendAlert } from '../../alerter/index.ts';
import { publicUrlOf } from '../../monitor/config/index.ts';
import type { Session } from '../session.ts';

export async function test(session: Session, names: string[]): Promise<void> {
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

import { Failure, UsageError } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { deadLetters, type ListedLetter, sendAgain } from '../../../libs/stream/dead-letters/index.ts';
import { letterWithoutSecrets } from '../render/secrets.ts';
import type { Session } from '../session.ts';

const GLIMPSE = 160;

async function* lettersOf(session: Session) {
  if (session.lacksFolder) throw new Failure(`there is no store at ${session.dataFolder}`);
  const runtime = await session.openRuntime();
  for await (const letter of deadLetters(runtime, session.signal)) yield { letter, runtime };
}

export async function list(session: Session): Promise<void> {
  const render = ({ id, time, stage, cause, origin, key, value, resendable }: ListedLetter) =>
    [
      `${id}  ${time}  ${stage}${resendable ? '' : '  (cannot be sent again)'}`,
      `  ${cause}`,
      `  ${origin.topic}: ${(value ?? key ?? '').slice(0, GLIMPSE)}`,
    ]
      .map(forTerminal)
      .join('\n');
  let count = 0;
  for await (const { letter } of lettersOf(session)) {
    count++;
    const shown = letterWithoutSecrets(letter);
    await session.print(shown, () => render(shown));
  }
  if (count === 0) session.telemetry.log.info(`${session.storeName} has no dead letters`);
}

export async function resend(session: Session, ids: string[], { all }: { all?: true }): Promise<void> {
  if (ids.length > 0 === (all === true))
    throw new UsageError('name the dead letters by their ids, or else give --all');
  // They are chosen first, since one that fails again is back on the topic at once.
  const chosen = [];
  for await (const found of lettersOf(session)) {
    if (all ? found.letter.resendable : ids.includes(found.letter.id)) chosen.push(found);
  }
  const known = new Set(chosen.map(({ letter }) => letter.id));
  const unknown = ids.find((id) => !known.has(id));
  if (unknown !== undefined)
    throw new Failure(`there is no dead letter ${unknown}, or it was sent again already`);
  for (const { runtime, letter } of chosen) await sendAgain(runtime, letter);
  const resent = chosen.length;
  await session.print({ resent }, () => `Sent ${resent} again. A monitor takes them up when it runs.`);
}

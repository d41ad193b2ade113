import type { NameCorrection } from '../../../libs/events/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { Failure } from '../../../libs/platform/errors/index.ts';
import { forTerminal } from '../../../libs/platform/telemetry/index.ts';
import { nameDraftSchema } from '../../api/desk/index.ts';
import { checked, hasNoStore, openDesk } from '../desk.ts';
import { isolate } from '../render/quote.ts';
import { bold, dim } from '../render/style.ts';
import type { Session } from '../session.ts';

function render({ id, name, spellings, not }: NameCorrection): string {
  const line = (label: string, list: string[]) =>
    list.length > 0 ? `\n  ${label} ${list.map(isolate).join(', ')}` : '';
  return `${bold(isolate(name))}  ${dim(forTerminal(id))}${line('also', spellings)}${line('not ', not)}`;
}

export async function list(session: Session): Promise<void> {
  if (hasNoStore(session)) return;
  const { corrections } = await openDesk(session);
  if (corrections.length === 0)
    session.telemetry.log.info(`${session.storeName} has no corrections of names`);
  for (const correction of corrections) await session.print(correction, () => render(correction));
}

export async function show(session: Session, words: string[]): Promise<void> {
  const typed = words.join(' ');
  const { corrections } = session.lacksFolder ? { corrections: [] } : await openDesk(session);
  const names = new Names(corrections);
  const known = names.idsOf(typed).flatMap((id) => names.get(id) ?? []);
  if (known.length === 0) session.telemetry.log.info(`${typed} is in no list, and is found by its sound`);
  for (const { id, name, spellings, country } of known) {
    const not = corrections.find((correction) => correction.id === id)?.not ?? [];
    const row = { id, name, country, spellings: spellings.filter((spelling) => spelling !== name), not };
    await session.print(row, () => render(row));
  }
}

export async function add(
  session: Session,
  name: string,
  spellings: string[],
  { wrong, rename }: { wrong?: string[]; rename?: string },
): Promise<void> {
  const draft = checked(nameDraftSchema, { name, spellings, not: wrong, rename });
  const correction = await (await openDesk(session)).correctName(draft);
  await session.print(correction, () => render(correction));
}

export async function remove(session: Session, words: string[]): Promise<void> {
  const name = words.join(' ');
  if (hasNoStore(session) || !(await (await openDesk(session)).resetName(name)))
    throw new Failure(`${name} has not been corrected`);
  await session.print({ name }, () => forTerminal(`What was said of ${name} is taken back.`));
}

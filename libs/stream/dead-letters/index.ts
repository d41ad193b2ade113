import { type DeadLetter, fingerprint, resentKey, topics } from '../../events/index.ts';
import { Failure } from '../../platform/errors/index.ts';
import type { Runtime } from '../index.ts';

export type ListedLetter = DeadLetter & { id: string; resendable: boolean };

type Reader = Pick<Runtime, 'read'>;

/** The dead letters that have not been sent again, the oldest of each partition first. */
export async function* deadLetters(runtime: Reader, signal?: AbortSignal): AsyncGenerator<ListedLetter> {
  const resent = new Set<string | null>();
  for await (const { key } of runtime.read(topics.resent, { follow: false, signal })) resent.add(key);
  for await (const { value, partition, offset } of runtime.read(topics.deadLetters, {
    follow: false,
    signal,
  })) {
    const id = fingerprint(String(partition), offset, value.time).slice(0, 12);
    if (!resent.has(resentKey(value.origin.partition, id)))
      yield { id, ...value, resendable: value.resendable ?? false };
  }
}

/** The latest of them, the latest first, and how many there are in all. */
export async function listDeadLetters(
  runtime: Reader,
  limit = 200,
): Promise<{ items: ListedLetter[]; total: number }> {
  const latest = (letters: ListedLetter[]) =>
    letters.sort((a, b) => b.time.localeCompare(a.time)).slice(0, limit);
  let items: ListedLetter[] = [];
  let total = 0;
  for await (const letter of deadLetters(runtime)) {
    total++;
    if (items.unshift(letter) >= 2 * limit) items = latest(items);
  }
  return { items: latest(items), total };
}

/** Hands a letter back to the stage that set it aside. If it fails again, it comes back under a new id. */
export async function sendAgain(runtime: Pick<Runtime, 'publish'>, letter: ListedLetter): Promise<void> {
  const { id, stage, origin, key, value, resendable } = letter;
  if (!resendable) {
    throw new Failure(
      `dead letter ${id} cannot be sent again, as it holds no whole record. Mend the cause at its source`,
    );
  }
  await runtime.publish(topics.resent, [
    { key: resentKey(origin.partition, id), value: { stage, origin, key, value } },
  ]);
}

/** The same by a letter's id. Undefined if there is no such letter, or it has been sent again already. */
export async function resend(
  runtime: Reader & Pick<Runtime, 'publish'>,
  id: string,
): Promise<ListedLetter | undefined> {
  for await (const letter of deadLetters(runtime)) {
    if (letter.id !== id) continue;
    await sendAgain(runtime, letter);
    return letter;
  }
  return undefined;
}

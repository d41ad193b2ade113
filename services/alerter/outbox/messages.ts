import { MOST_LISTED } from '../destinations/notice.ts';

/** An entry of the outbox that waits for a chat. */
export interface Waiting {
  id: string;
  stories: readonly string[];
  isLate: boolean;
  isDue: boolean;
}

/**
 * The entries that make a chat's next message, if it is time for one. `room` is how many messages it may get for now.
 * Each story has a message of its own while there is room for all, and else they share a digest. Late news has its
 * own digest, once it has all come.
 */
export function nextMessage(waiting: readonly Waiting[], room: number, isCatchingUp: boolean): Waiting[] {
  const timely = waiting.filter(({ isLate }) => !isLate);
  const first = timely.find(({ isDue }) => isDue);
  if (!first || room <= 0) {
    const late = waiting.filter(({ isLate }) => isLate);
    return !isCatchingUp && late.some(({ isDue }) => isDue) ? late : [];
  }

  const told = new Set(first.stories);
  const isBurst = new Set(timely.flatMap(({ stories }) => stories)).size > room;
  for (const { stories } of isBurst ? timely : []) {
    const further = stories.filter((id) => !told.has(id));
    if (told.size + further.length <= MOST_LISTED) for (const id of further) told.add(id);
  }
  // A late digest may count stories that it does not list, and stays apart.
  return waiting.filter(
    ({ stories, isLate }) => stories.every((id) => told.has(id)) && !(isLate && stories.length > 1),
  );
}

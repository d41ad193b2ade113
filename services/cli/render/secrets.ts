import { type DeadLetter, type Topic, topics } from '../../../libs/events/index.ts';
import { withMaskedAddresses } from '../../../libs/sources/keys/index.ts';

function masked<T>(record: T): T {
  return JSON.parse(JSON.stringify(record), (_, field) =>
    typeof field === 'string' ? withMaskedAddresses(field) : field,
  );
}

/** What ingest sets aside may be a record of the feed list, which is kept whole so that it can be sent again. */
export function letterWithoutSecrets<T extends Pick<DeadLetter, 'stage'>>(letter: T): T {
  return letter.stage === 'ingest' ? masked(letter) : letter;
}

/** The feed list holds whole addresses, and so does a feed's health from before they were masked. */
export function withoutSecrets(topic: Topic, { key, value }: { key: string | null; value: unknown }) {
  if (topic === topics.deadLetters) return { key, value: letterWithoutSecrets(value as DeadLetter) };
  return topic === topics.feeds || topic === topics.feedStatus ? masked({ key, value }) : { key, value };
}

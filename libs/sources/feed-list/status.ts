import { type FeedStatus, feedKey, fingerprint, topics } from '../../events/index.ts';
import type { Runtime } from '../../stream/index.ts';
import { maskedAddress } from '../keys/index.ts';
import { latestByKey } from './stored.ts';

/** A feed's key on `feed-status`. It holds no secret, and differs for two feeds that differ in nothing else. */
export function statusKey(url: string): string {
  const masked = maskedAddress(url);
  return masked === url ? feedKey(url) : `${feedKey(masked)} ${fingerprint(url).slice(0, 8)}`;
}

/** The latest health of the feed at an address, if it has been polled. */
export type StatusOf = (url: string) => FeedStatus | undefined;

export async function readStatuses(runtime: Runtime): Promise<StatusOf> {
  const statuses = await latestByKey(runtime, topics.feedStatus);
  // Until ingest has run, a store of the first release has a status under the whole address.
  return (url) => statuses.get(statusKey(url)) ?? statuses.get(feedKey(url));
}

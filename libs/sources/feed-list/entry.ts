import type { Feed } from '../../events/index.ts';

/** A feed and the operator's settings for it, before it is in the feed list. */
export type FeedEntry = Omit<Feed, 'origin' | 'added' | 'removed'>;

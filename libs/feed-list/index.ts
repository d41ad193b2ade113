export { shownAddress, toAddress } from './address.ts';
export { type Added, addFeeds, removeFeeds } from './edit.ts';
export type { FeedEntry } from './entry.ts';
export { exportFeeds } from './export.ts';
export { type FeedRow, feedRowSchema, listFeeds, whyNoFeedWorks } from './health.ts';
export { BUNDLED_FEEDS } from './outlets.ts';
export { feedEntrySchema } from './settings.ts';
export { openSource } from './source.ts';
export { mayBeList, nameFeeds, syncFeeds } from './sync.ts';

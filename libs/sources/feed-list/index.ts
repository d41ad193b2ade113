export { shownAddress, toAddress } from './address.ts';
export { createFeedChecker, type FeedCheck, type FeedChecker, feedCheckSchema } from './check.ts';
export { addFeeds, editFeed, feedAt, reachOf, removeFeeds, wholeAddresses } from './edit.ts';
export { type FeedRow, feedRowSchema, listFeeds, whyNoFeedWorks } from './health.ts';
export { BUNDLED_FEEDS } from './outlets.ts';
export { feedEntrySchema } from './settings.ts';
export { openSource } from './source.ts';
export { type FeedEntry, statusKey } from './stored.ts';
export { exportFeeds, mayBeList, nameFeeds, syncFeeds } from './sync.ts';

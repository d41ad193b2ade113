export { type DiscoveredFeed, discoverFeeds } from './discover.ts';
export type { DocumentOptions, FeedItem, ParsedFeed, PollingHints } from './feed.ts';
export { FeedError, type FeedErrorKind } from './feed-error.ts';
export type { FeedList, ListedFeed } from './list/listed-feed.ts';
export { writeOpml } from './list/opml.ts';
export { readFeedList } from './list/read-list.ts';
export { readPage } from './page/read-page.ts';
export { parseFeed } from './parse-feed.ts';

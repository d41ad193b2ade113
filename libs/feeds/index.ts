export { discoverFeeds } from './discover.ts';
export type { DocumentOptions, FeedItem, ParsedFeed } from './feed.ts';
export { FeedError } from './feed-error.ts';
export { isFile, pathOf } from './files.ts';
export { writeOpml } from './list/opml.ts';
export { readFeedList } from './list/read-list.ts';
export { readPage } from './page/read-page.ts';
export { parseFeed } from './parse-feed.ts';

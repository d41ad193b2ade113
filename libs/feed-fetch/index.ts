export { findFeed } from './discovery.ts';
export { fetchDocument, originOf, reachFor } from './document.ts';
export { FetchFailure, refusalOf, toFetchFailure } from './failure.ts';

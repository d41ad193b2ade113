export { findFeed } from './discovery.ts';
export { type FetchOptions, fetchDocument, mayBeDiverted, originOf, reachFor } from './document.ts';
export { FetchFailure, refusalOf, toFetchFailure } from './failure.ts';

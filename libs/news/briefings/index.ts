export { type Commission, Composer } from './composer.ts';
export { briefingBlocks, briefingTitle, storiesIn, titleOf } from './document.ts';
export { quotesIn, withQuotes } from './quotes.ts';
export type { Span } from './standing.ts';

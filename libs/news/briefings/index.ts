export { briefingBlocks, briefingTitle, storiesIn, titleOf } from './document.ts';
export { makeBriefing, type Order } from './make.ts';
export { quotesIn, withQuotes } from './quotes.ts';
export { type Stock, stockOf } from './stock.ts';

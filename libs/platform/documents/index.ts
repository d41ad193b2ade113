export type { Block, Piece } from './blocks.ts';
export { asHtml } from './html.ts';
export { asMarkdown, markdownText } from './markdown.ts';
export { asPlainText } from './plain-text.ts';

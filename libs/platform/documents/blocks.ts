import { forDisplay } from '../display/index.ts';

/** Text, whoever wrote it: no form of a document reads markup in it. */
export type Piece = string | { text: string; lang?: string | undefined; link?: string | undefined };

/** A line of a document that can be written as Markdown, HTML or plain text. */
export interface Block {
  /** `lead` opens an entry, and the `item`s after it belong to that. */
  kind: 'title' | 'heading' | 'subheading' | 'lead' | 'item' | 'note';
  pieces: Piece[];
  /** Stands after the pieces, less prominently. */
  aside?: Piece[];
}

export function oneLine(text: string): string {
  return forDisplay(text).replace(/\s+/g, ' ');
}

/** With its link only if that is of the web. A feed may give any, such as `javascript:`. */
export function readPiece(piece: Piece): Exclude<Piece, string> {
  const { text, lang, link = '' } = typeof piece === 'string' ? { text: piece } : piece;
  const address = URL.parse(link);
  return { text, lang, link: address && /^https?:$/.test(address.protocol) ? address.href : undefined };
}

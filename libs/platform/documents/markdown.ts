import { type Block, oneLine, type Piece, readPiece } from './blocks.ts';

/** Whatever could begin markup within a line, or be made a link by a renderer. */
const MARKUP = /[\\`*_[\]<>&|~#$@]|:(?=\/\/)|(?<=www)\./gi;

/** Text that stays text within a line of Markdown. */
export function markdownText(text: string): string {
  return oneLine(text).replace(MARKUP, '\\$&');
}

function written(pieces: readonly Piece[]): string {
  const parts = pieces.map(readPiece).map(({ text, link }) => {
    const address = link?.replace(/[\\<>]/g, encodeURIComponent);
    return address ? `[${markdownText(text)}](<${address}>)` : markdownText(text);
  });
  return parts.join('').trim();
}

const MARKS = { title: '# ', heading: '## ', subheading: '### ', lead: '', item: '- ', note: '' };

export function asMarkdown(blocks: readonly Block[]): string {
  const lines = blocks.map(({ kind, pieces, aside }, at) => {
    const text = kind === 'lead' ? `**${written(pieces)}**` : written(pieces);
    const gap = at === 0 || (kind === 'item' && blocks[at - 1]?.kind === 'item') ? '' : '\n';
    return `${gap}${MARKS[kind]}${text}${aside ? `${kind === 'lead' ? '  \n' : ' '}${written(aside)}` : ''}\n`;
  });
  return lines.join('');
}

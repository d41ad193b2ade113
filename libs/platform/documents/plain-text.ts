import { type Block, oneLine, readPiece } from './blocks.ts';

const UNDERLINES: Partial<Record<Block['kind'], string>> = { title: '=', heading: '-' };
const LONGEST_UNDERLINE = 72;

/** Each link stands on a line of its own, after its block. */
export function asPlainText(blocks: readonly Block[]): string {
  const lines = blocks.flatMap(({ kind, pieces, aside = [] }, at) => {
    const [main = '', after = ''] = [pieces, aside].map((all) =>
      all.map((piece) => oneLine(readPiece(piece).text)).join(''),
    );
    const links = [...pieces, ...aside].flatMap((piece) => readPiece(piece).link ?? []);
    const text = `${main} ${after}`.trim();
    if (kind === 'item') return [`- ${text}`, ...links.map((link) => `  ${link}`)];
    return [
      at === 0 ? [] : '',
      kind === 'lead' && after ? [main, after] : kind === 'subheading' ? text.toUpperCase() : text,
      UNDERLINES[kind]?.repeat(Math.min(text.length, LONGEST_UNDERLINE)) ?? [],
      links,
    ].flat();
  });
  return `${lines.join('\n')}\n`;
}

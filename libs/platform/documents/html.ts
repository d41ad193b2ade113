import { escapeUTF8 } from 'entities';
import { type Block, oneLine, type Piece, readPiece } from './blocks.ts';

// Mail programs keep only the styles that stand on elements. No background or text colour is set, for dark themes.
const PAGE = 'max-width:42em;margin:0 auto;padding:12px;font:15px/1.45 system-ui,Arial,sans-serif';
const ASIDE = 'font-size:13px;font-weight:normal;color:#767676';
const ELEMENTS = {
  title: ['h1', 'font-size:22px;margin:0 0 4px'],
  heading: ['h2', 'font-size:18px;margin:26px 0 0;border-bottom:1px solid #999'],
  subheading: ['h3', 'font-size:12px;margin:18px 0 0;text-transform:uppercase;letter-spacing:1px'],
  lead: ['p', 'font-size:16px;font-weight:bold;margin:12px 0 2px'],
  item: ['p', 'margin:4px 0;padding-left:10px;border-left:2px solid #ccc'],
  note: ['p', 'margin:10px 0'],
};

function written(pieces: readonly Piece[]): string {
  const parts = pieces.map(readPiece).map(({ text, lang, link }, at) => {
    const plain = escapeUTF8(oneLine(text));
    // `dir` keeps a name or a quote in Arabic from drawing the numbers beside it into its own order.
    const language = lang ? ` lang="${escapeUTF8(lang)}"` : '';
    const inner = typeof pieces[at] === 'string' ? plain : `<span${language} dir="auto">${plain}</span>`;
    return link ? `<a href="${escapeUTF8(link)}">${inner}</a>` : inner;
  });
  return parts.join('');
}

/** A whole page for a mail. It loads nothing. */
export function asHtml(blocks: readonly Block[]): string {
  const lines = blocks.map(({ kind, pieces, aside }) => {
    const [tag, style] = ELEMENTS[kind];
    const after = aside
      ? `${kind === 'lead' ? '<br>' : ' '}<span style="${ASIDE}">${written(aside)}</span>`
      : '';
    return `<${tag} style="${style}">${written(pieces)}${after}</${tag}>`;
  });
  const head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">';
  return `<!doctype html>\n<html lang="en"><head>${head}</head><body><div style="${PAGE}">\n${lines.join('\n')}\n</div></body></html>\n`;
}

import { decodeHTML, decodeHTMLStrict } from 'entities';
import { tidy } from '../../../language/text/index.ts';
import { BLOCK, isHtmlElement, UNSPOKEN } from './elements.ts';
import { type OpenTag, scan } from './scan.ts';

/** Control characters, and the marks that XML forbids or that only say where a line may break. */
const UNPRINTED = /[^\P{Cc}\s]|[\u00ad\u200b\ufeff\ufffe\uffff]/gu;

/** What only markup has. A lone `<b>` or `<vector>` may be what a headline is about. */
const MARKUP = /<\/[a-z][\w:-]*>|<(?:br|hr|p) ?\/?>|<[a-z][\w:-]*\s+[\w:-]+=|<!\[CDATA\[/i;

/** A line that starts with a link and is this much link is a pointer, such as "Read more", and not prose. */
const POINTER_SHARE = 0.7;

/** What may come before a pointer's link: nothing, a bullet, or a few words such as "See also:". */
const LABEL = /^(?:[^.!?]{0,30}[:：]|[^\p{L}\p{N}]{0,4}) ?$/u;

/** Tidy text with nothing in it that a terminal would obey. */
export function printable(text: string): string {
  return tidy(text.replace(UNPRINTED, ''));
}

/** One line of text, from a title that may hold markup or be escaped more than once. */
export function plainLine(title: string): string {
  const unescaped = MARKUP.test(title) ? title : decodeHTMLStrict(title);
  const text = MARKUP.test(unescaped) ? textOf(linesOf(unescaped)) : unescaped;
  return printable(decodeHTMLStrict(text)).replaceAll('\n', ' ');
}

/** The prose of HTML that may be escaped twice, a block to a line. Its pointers are left out. */
export function plainProse(html: string): string {
  const unescaped = MARKUP.test(html) ? html : decodeHTMLStrict(html);
  const lines = linesOf(MARKUP.test(unescaped) ? unescaped : html);
  const prose = lines.filter(({ text, linked }) => linked < POINTER_SHARE * text.trim().length);
  return printable(decodeHTMLStrict(textOf(prose)));
}

function textOf(lines: Line[]): string {
  return lines.map(({ text }) => text).join('\n');
}

interface Line {
  text: string;
  /** How many characters are in links, if it starts with one. */
  linked: number;
}

function linesOf(html: string): Line[] {
  let line: Line = { text: '', linked: 0 };
  const lines = [line];
  const breakLine = () => {
    if (line.text === '') return;
    line = { text: '', linked: 0 };
    lines.push(line);
  };
  let inLink = false;
  let inPre = false;
  let unspoken: string | undefined;
  const write = (text: string) => {
    // A blank line is a paragraph's end in feeds that leave out <p>; a single break only wraps the source.
    for (const [index, part] of text.split(inPre ? '\n' : /\n[^\S\n]*\n/).entries()) {
      if (index > 0) breakLine();
      const spaced = part.replace(/\s+/g, ' ');
      if (line.text === '' && spaced.trim() === '') continue;
      if (inLink && line.linked > 0) line.linked += spaced.length;
      else if (inLink && LABEL.test(line.text)) line.linked = line.text.length + spaced.length;
      line.text += spaced;
    }
  };

  for (const token of scan(html)) {
    if (unspoken) {
      if (token.kind === 'close' && token.name === unspoken) unspoken = undefined;
    } else if (token.kind === 'text') write(decodeHTML(token.text));
    else if (token.kind === 'cdata') write(token.text);
    else if (token.kind !== 'entity') {
      const opens = token.kind === 'open' && !token.empty;
      if (token.kind === 'open' && isMention(token))
        write(html.slice(token.at, html.indexOf('>', token.at) + 1));
      if (opens && UNSPOKEN.has(token.name)) unspoken = token.name;
      if (token.name === 'a') inLink = opens && token.attributes.has('href');
      if (token.name === 'pre') inPre = opens;
      if (token.name === 'td' || token.name === 'th') write(' ');
      if (BLOCK.has(token.name)) breakLine();
    }
  }
  return lines;
}

/** Words in angle brackets, as Korean papers set titles of works, and as prose names a type or a key. */
function isMention({ name, attributes, empty }: OpenTag): boolean {
  return !isHtmlElement(name) && !empty && !/[:-]/.test(name) && ![...attributes.values()].some(Boolean);
}

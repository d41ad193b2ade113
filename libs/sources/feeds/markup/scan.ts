export type Attributes = ReadonlyMap<string, string>;

/** Names are in lower case. Text and attribute values still hold their entities. */
export type Token =
  | { kind: 'open'; name: string; attributes: Attributes; empty: boolean; at: number }
  | { kind: 'close'; name: string }
  | { kind: 'text'; text: string }
  | { kind: 'cdata'; text: string }
  | { kind: 'entity'; name: string; value: string };

export type OpenTag = Extract<Token, { kind: 'open' }>;

type Scanned = [token: Token | undefined, end: number];

const TAG_NAME = /<(\/?)([\p{L}_][\p{L}\p{N}_:.-]{0,99})(?=[\s/>])/uy;
const ATTRIBUTE = /[\s/]*(?:([^\s<>/][^\s<>=/]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s<>]*)))?)?/y;
const ENTITY = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')\s*>/y;
const DECLARATION = /<\?[^<>]*>|<!\[(?:end)?if[^<>]*>|<![a-z][^<>[]*[>[]/iy;
const NO_ATTRIBUTES: Attributes = new Map();

/**
 * Splits XML or HTML into tokens, however broken it is: what is not markup is text. It builds no tree and
 * never steps back, so its time is linear in the input.
 */
export function* scan(markup: string): Generator<Token> {
  const lastCommentEnd = markup.lastIndexOf('-->');
  let at = 0;
  while (at < markup.length) {
    let scanned: Scanned;
    if (markup[at] !== '<') scanned = text(markup, at, at);
    else if (markup.startsWith('<![CDATA[', at)) scanned = cdata(markup, at);
    else if (markup.startsWith('<!--', at) && lastCommentEnd > at) {
      scanned = [undefined, markup.indexOf('-->', at) + 3];
    } else scanned = tag(markup, at) ?? declaration(markup, at) ?? text(markup, at, at + 1);
    if (scanned[0]) yield scanned[0];
    at = scanned[1];
  }
}

const MARKUP_START = /<[\p{L}_/!?]/gu;

function text(markup: string, start: number, from: number): Scanned {
  MARKUP_START.lastIndex = from;
  const end = MARKUP_START.exec(markup)?.index ?? markup.length;
  return [{ kind: 'text', text: markup.slice(start, end) }, end];
}

const CDATA_END = /\]\]>|<\/(?:item|entry)>\s*<(?:item|entry)[\s>]/g;

/** A section that was never closed stops with its item, so that it does not swallow the next. */
function cdata(markup: string, at: number): Scanned {
  const start = at + '<![CDATA['.length;
  CDATA_END.lastIndex = start;
  const match = CDATA_END.exec(markup);
  const end = match?.index ?? markup.length;
  return [{ kind: 'cdata', text: markup.slice(start, end) }, match?.[0] === ']]>' ? end + 3 : end];
}

function tag(markup: string, at: number): Scanned | undefined {
  const [start, slash, written] = matchAt(TAG_NAME, markup, at) ?? [];
  if (!start || !written) return undefined;
  const name = written.toLowerCase();

  let attributes: Map<string, string> | undefined;
  let end = at + start.length;
  while (end < markup.length && markup[end] !== '>' && markup[end] !== '<') {
    const [all = '', key, double, single, bare] = matchAt(ATTRIBUTE, markup, end) ?? [];
    attributes ??= new Map();
    if (key && !attributes.has(key.toLowerCase())) {
      attributes.set(key.toLowerCase(), double ?? single ?? bare ?? '');
    }
    end += all.length;
  }
  if (markup[end] !== '>') return [{ kind: 'text', text: markup.slice(at, end) }, end];
  if (slash) return [{ kind: 'close', name }, end + 1];
  const empty = markup[end - 1] === '/';
  return [{ kind: 'open', name, attributes: attributes ?? NO_ATTRIBUTES, empty, at }, end + 1];
}

function declaration(markup: string, at: number): Scanned | undefined {
  const [entity, name, double, single] = matchAt(ENTITY, markup, at) ?? [];
  if (entity && name) return [{ kind: 'entity', name, value: double ?? single ?? '' }, at + entity.length];
  const other = matchAt(DECLARATION, markup, at)?.[0];
  return other ? [undefined, at + other.length] : undefined;
}

function matchAt(pattern: RegExp, markup: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(markup);
}

import type { Limits } from '../../../platform/settings/index.ts';
import { tooDeep, tooManyItems } from '../feed-error.ts';
import { isHtmlElement, UNCLOSED } from '../markup/elements.ts';
import { type OpenTag, scan, type Token } from '../markup/scan.ts';
import { ATTRIBUTES, CHANNEL, type Dialect, ITEM, Namespaces } from './dialects.ts';
import { Entities } from './entities.ts';

const ITEM_FIELDS = new Set(Object.values(ITEM).flat());
const CHANNEL_FIELDS = new Set(Object.values(CHANNEL).flat());
const BODIES = new Set([...ITEM.content, ...ITEM.summary]);
/** The elements on the way to a field. */
const GROUPS = new Set(
  [...ITEM_FIELDS, ...CHANNEL_FIELDS].flatMap((path) =>
    [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)),
  ),
);
/** rss-parser makes a snippet of the first of each, which we do not use and which takes it quadratic time. */
const NO_SNIPPETS = '<description/><content:encoded/>';
/** No field's path is longer, so none needs to be built beyond it. */
const LONGEST_PATH = 60;

interface Element {
  /** As its end tag will spell it. */
  written: string;
  childPrefix: string;
  /** Below its item or the channel; empty for those themselves. */
  path: string;
  /** Its name in the repaired document, if it is kept. */
  kept?: string;
}

export interface Repaired {
  xml: string;
  /** The attributes of the root and the channel. */
  outer: ReadonlyMap<string, string>[];
  truncated: boolean;
  /** Whether the document ends inside its last item. */
  lastItemCut: boolean;
}

/**
 * Makes a feed well-formed, with only the elements that we read, and enforces the limits on the way.
 * Markup inside a field becomes its text, and whatever an item leaves open ends with it. Every dialect gets the frame
 * of RSS 2.0: rss-parser knows no sitemaps, and in Atom it throws on a bad date or a link with no attributes.
 */
export function repair(text: string, dialect: Dialect, limits: Limits): Repaired {
  const repairer = new Repairer(dialect, limits);
  for (const token of scan(text)) repairer.take(token);
  return repairer.finish();
}

class Repairer {
  readonly #dialect: Dialect;
  readonly #limits: Limits;
  readonly #entities: Entities;
  readonly #namespaces = new Namespaces();
  readonly #open: Element[] = [];
  readonly #outer: Map<string, string>[] = [];
  readonly #channel: string[] = [];
  readonly #items: string[] = [];
  #itemCount = 0;
  #item: Element | undefined;
  #field: Element | undefined;
  #ended = false;

  constructor(dialect: Dialect, limits: Limits) {
    this.#dialect = dialect;
    this.#limits = limits;
    this.#entities = new Entities(limits);
  }

  take(token: Token): void {
    if (token.kind === 'open') this.#start(token);
    else if (token.kind === 'close') this.#end(token.name);
    else if (token.kind === 'entity') this.#entities.declare(token.name, token.value);
    else if (this.#field) {
      this.#write(escapeXml(token.kind === 'text' ? this.#entities.decode(token.text) : token.text));
    }
  }

  finish(): Repaired {
    const lastItemCut = this.#item !== undefined;
    this.#closeFrom(0);
    const xml = `<rss version="2.0"><channel>${this.#channel.join('')}${this.#items.join('')}</channel></rss>`;
    return { xml, outer: this.#outer, truncated: !this.#ended, lastItemCut };
  }

  #start(tag: OpenTag): void {
    const { name, childPrefix } = this.#namespaces.of(tag, this.#open.at(-1)?.childPrefix ?? '');
    const isItem = this.#dialect.items.includes(name);
    if (isItem && this.#item) this.#closeFrom(this.#open.indexOf(this.#item));
    if (this.#field && (isItem || this.#interrupts(name, this.#field))) {
      this.#closeFrom(this.#open.indexOf(this.#field));
    }

    const element: Element = { written: tag.name, childPrefix, path: '' };
    const parent = this.#open.at(-1)?.path;
    if (this.#field) {
      const local = name.replace(/^x?html:/, '');
      this.#write(escapeXml(`<${local}${markupAttributes(tag)}${tag.empty ? '/' : ''}>`));
      if (UNCLOSED.has(local)) return;
    } else if (isItem) {
      if (++this.#itemCount > this.#limits.feedItems) throw tooManyItems(this.#limits);
      element.kept = 'item';
      this.#item = element;
      this.#write(`<item${this.#attributesOf(tag)}>${NO_SNIPPETS}`);
    } else if (!this.#item && (name === this.#dialect.root || name === 'channel')) {
      if (this.#outer.length < 2) this.#outer.push(new Map(this.#keptAttributes(tag)));
    } else {
      // Stray HTML between the fields must not hide those that follow it.
      if (name !== 'link' && name !== 'source' && UNCLOSED.has(name)) return;
      element.path = (parent ? `${parent}/${name}` : name).slice(0, LONGEST_PATH);
      if (this.#isField(element.path)) this.#field = element;
      if (this.#field || GROUPS.has(element.path)) {
        element.kept = name;
        this.#write(`<${name}${this.#field ? this.#attributesOf(tag) : ''}>`);
      }
    }
    if (this.#open.push(element) > this.#limits.feedDepth) throw tooDeep(this.#limits);
    if (tag.empty) this.#end(tag.name);
  }

  #isField(path: string): boolean {
    // RSS names the source in this element; Atom describes it in children.
    if (path === 'source' && this.#dialect.format === 'atom') return false;
    return (this.#item ? ITEM_FIELDS : CHANNEL_FIELDS).has(path);
  }

  /** Whether an element shows that the field before it was never closed. */
  #interrupts(name: string, field: Element): boolean {
    return this.#isField(name) && !(BODIES.has(field.path) && isHtmlElement(name));
  }

  #end(written: string): void {
    const index = this.#open.findLastIndex((element) => element.written === written);
    const inField = this.#field && (index < 0 || index > this.#open.indexOf(this.#field));
    if (inField) this.#write(escapeXml(`</${written.replace(/^x?html:/, '')}>`));
    if (index >= 0) this.#closeFrom(index);
    if (index === 0) this.#ended = true;
  }

  #closeFrom(index: number): void {
    for (const element of this.#open.splice(index).reverse()) {
      if (element.kept) this.#write(`</${element.kept}>`);
      if (element === this.#field) this.#field = undefined;
      if (element === this.#item) this.#item = undefined;
    }
  }

  #write(xml: string): void {
    (this.#item ? this.#items : this.#channel).push(xml);
  }

  #keptAttributes({ attributes }: OpenTag): [string, string][] {
    const present = ATTRIBUTES.filter((name) => attributes.has(name));
    return present.map((name) => [name, this.#entities.decode(attributes.get(name) ?? '')]);
  }

  #attributesOf(tag: OpenTag): string {
    return this.#keptAttributes(tag)
      .map(([name, value]) => ` ${name}="${escapeXml(value)}"`)
      .join('');
  }
}

/** Plain text needs to know of an attribute only that it has a value; bare words may be prose. */
function markupAttributes({ attributes }: OpenTag): string {
  return [...attributes].map(([name, value]) => (value ? ` ${name}=_` : ` ${name}`)).join('');
}

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** Also drops the characters that XML forbids. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"\ufffe\uffff]|[^\P{Cc}\t\n\r]/gu, (character) => ESCAPES[character] ?? '');
}

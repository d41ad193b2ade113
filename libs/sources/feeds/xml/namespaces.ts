import type { OpenTag } from '../markup/scan.ts';

/** The usual prefix of each namespace that we read. The feed formats' own have none. */
const PREFIXES: [namespace: RegExp, prefix: string][] = [
  [/w3\.org\/2005\/atom|purl\.org\/atom\/ns|purl\.org\/rss\/1\.0\/?$|netscape\.com\/rdf/i, ''],
  [/schemas\/sitemap\/|backend\.userland\.com\/rss/i, ''],
  [/purl\.org\/dc\/elements/i, 'dc'],
  [/purl\.org\/dc\/terms/i, 'dcterms'],
  [/modules\/content/i, 'content'],
  [/modules\/syndication/i, 'sy'],
  [/search\.yahoo\.com\/mrss/i, 'media'],
  [/schemas\/sitemap-news/i, 'news'],
  [/22-rdf-syntax-ns/i, 'rdf'],
  [/feedburner\/ext/i, 'feedburner'],
];

function usualPrefix(namespace: string): string | undefined {
  return PREFIXES.find(([pattern]) => pattern.test(namespace))?.[1];
}

/** Gives elements their usual prefixes, whichever ones the document chose or forgot to declare. */
export class Namespaces {
  /** Declarations are not scoped: no feed gives one prefix two meanings. */
  readonly #prefixes = new Map([['atom', '']]);

  /** An element's usual name, and the prefix that its children have if they are written without one. */
  of({ name, attributes }: OpenTag, inherited: string): { name: string; childPrefix: string } {
    let childPrefix = inherited;
    for (const [key, value] of attributes) {
      if (!key.startsWith('xmlns')) continue;
      const prefix = usualPrefix(value);
      if (key === 'xmlns') childPrefix = prefix ?? '';
      else if (prefix !== undefined) this.#prefixes.set(key.slice('xmlns:'.length), prefix);
    }
    const colon = name.indexOf(':');
    const written = name.slice(0, Math.max(colon, 0));
    const prefix = colon < 0 ? childPrefix : (this.#prefixes.get(written) ?? written);
    const local = name.slice(colon + 1);
    return { name: prefix ? `${prefix}:${local}` : local, childPrefix };
  }
}

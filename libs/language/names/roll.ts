import { fold } from '../text/index.ts';
import { type Inflection, inflectionOf } from './inflection.ts';
import { adjoin, type Token, tokensIn } from './tokens.ts';

/** Where a text has one of a roll's spellings. */
export interface Listed {
  id: string;
  start: number;
  end: number;
  /** As the roll has it, without the text's inflection. */
  spelling: string;
}

interface Node {
  next?: Map<string, Node>;
  entries?: { id: string; spelling: string }[];
}

/** These decline a name by changing its last vowel, as in "Дуда", "Дуды". */
const DECLINING = /^(pl|ru|uk)$/;
const LAST_VOWEL = /(?<=...)[aoаяо]$/;
/** In these a name takes a prefix or a particle, but with an ending it is another word. */
const UNDECLINED = /^(ar|fa|he|hi|es|fr|it|pt|tr)$/;

/** A list of names, which finds them in a text in whatever form its language gives them. */
export class Roll {
  readonly #spellings: readonly (readonly [id: string, spelling: string])[];
  readonly #roots = new Map<Inflection, Node>();
  #pieces: string[][] | undefined;

  /** Of two that are written alike, the first counts. */
  constructor(spellings: readonly (readonly [id: string, spelling: string])[]) {
    this.#spellings = spellings;
  }

  /** In order, and the longest where several begin alike. */
  find(text: string, lang: string): Listed[] {
    if (this.#spellings.length === 0) return [];
    const root = this.#rootOf(lang);
    const pieces = piecesOf(text);
    const stems = pieces.map((piece) => stemsOf(fold(piece.text), lang));
    const found: Listed[] = [];
    for (let from = 0; from < pieces.length; from++) {
      const { start } = pieces[from] as Token;
      if (start < (found.at(-1)?.end ?? 0)) continue;
      let longest: Listed | undefined;
      for (let at = from, nodes = [root]; at < pieces.length && nodes.length > 0; at++) {
        const piece = pieces[at] as Token;
        if (at > from && !follows(text, pieces[at - 1] as Token, piece)) break;
        nodes = nodes.flatMap((node) => (stems[at] ?? []).flatMap((stem) => node.next?.get(stem) ?? []));
        const entry = nodes
          .flatMap(({ entries }) => entries ?? [])
          .find(({ spelling }) => hasCapitalsOf(spelling, text.slice(start, piece.end)));
        if (entry) longest = { ...entry, start, end: piece.end };
      }
      if (longest) found.push(longest);
    }
    return found;
  }

  #rootOf(lang: string): Node {
    const inflection = inflectionOf(lang);
    const known = this.#roots.get(inflection);
    if (known) return known;
    this.#pieces ??= this.#spellings.map(([, spelling]) => piecesOf(spelling).map(({ text }) => fold(text)));
    const root: Node = {};
    for (const [index, [id, spelling]] of this.#spellings.entries()) {
      let node = root;
      for (const word of this.#pieces[index] ?? []) {
        const stem = DECLINING.test(lang) ? inflection.stemOf(word).replace(LAST_VOWEL, '') : word;
        node.next ??= new Map();
        node = node.next.get(stem) ?? (node.next.set(stem, {}).get(stem) as Node);
      }
      node.entries = [...(node.entries ?? []), { id, spelling }];
    }
    this.#roots.set(inflection, root);
    return root;
  }
}

/** What two ways of typing one spelling have in common. */
export function plainSpelling(spelling: string): string {
  return piecesOf(spelling)
    .map(({ text }) => fold(text))
    .join(' ');
}

/** Words, numbers and single Chinese characters, since nothing tells where a name ends among those. */
function piecesOf(text: string): Token[] {
  const pieces = tokensIn(text).flatMap((token) =>
    token.kind === 'han' ? matchesOf(token.text, /./gu, token.start) : token,
  );
  const others = matchesOf(text, /\d+|\p{sc=Hiragana}/gu, 0);
  return others.length > 0 ? [...pieces, ...others].sort((a, b) => a.start - b.start) : pieces;
}

function matchesOf(text: string, pattern: RegExp, offset: number): Token[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({
    text: match,
    start: offset + index,
    end: offset + index + match.length,
    kind: 'word',
  }));
}

function follows(text: string, first: Token, second: Token): boolean {
  return adjoin(text, first, second) || /^ ?& ?$/.test(text.slice(first.end, second.start));
}

function stemsOf(word: string, lang: string): string[] {
  const stems = inflectionOf(lang).stemsOf(word);
  // Arabic drops the first letter of its article after "li".
  if (lang === 'ar' && /^و?لل/.test(word)) stems.push(word.replace(/^و?ل/, 'ا'));
  return UNDECLINED.test(lang) ? stems.filter((stem) => word.endsWith(stem) || stem.startsWith('ال')) : stems;
}

/** "WHO" and "Apple" are not "who" and "apple". */
function hasCapitalsOf(spelling: string, written: string): boolean {
  if (/^[\p{Lu}\d.]+$/u.test(spelling)) return !/\p{Ll}/u.test(written);
  // Nor is "Xi" the numeral.
  if (/^\p{Lu}\p{Ll}{1,2}$/u.test(spelling)) return /^\p{Lu}\p{Ll}/u.test(written);
  return !/^\p{Lu}/u.test(spelling) || !/^\p{Ll}/u.test(written);
}

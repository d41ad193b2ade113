/** A piece of text and its log probability. Its place in the list is its token id. */
export type Piece = [text: string, score: number];

/**
 * The pieces as a trie in flat arrays, which load with no parsing. Nodes are numbered level by level from
 * the root at 0, so the children of a node lie side by side, in the order of their UTF-16 code units.
 */
export interface Vocabulary {
  /** The children of node `n` are `firstChild[n]` up to `firstChild[n + 1]`. */
  firstChild: Int32Array;
  /** The code unit that leads to each node. */
  units: Uint16Array;
  /** The token that ends at each node, or `NONE`. */
  tokens: Int32Array;
  /** By token. */
  scores: Float32Array;
}

export const NONE = -1;

/** Left out, so that a text which spells one stays text. */
const SPECIAL = /^<(\/?s|pad|unk|mask)>$/;

export function buildVocabulary(pieces: readonly Piece[]): Vocabulary {
  const sorted = pieces
    .map(([text], token) => ({ text, token }))
    .filter(({ text }) => !SPECIAL.test(text))
    .sort((a, b) => (a.text < b.text ? -1 : 1));
  const firstChild = [];
  const units = [0];
  const tokens = [];
  // A node stands for the run of sorted pieces that share its prefix.
  const nodes = [{ start: 0, end: sorted.length, depth: 0 }];
  for (const { start, end, depth } of nodes) {
    const own = sorted[start]?.text.length === depth ? sorted[start] : undefined;
    tokens.push(own?.token ?? NONE);
    firstChild.push(nodes.length);
    const unitAt = (index: number) => sorted[index]?.text.charCodeAt(depth) ?? 0;
    for (let from = own ? start + 1 : start, to = from; from < end; from = to) {
      do to++;
      while (to < end && unitAt(to) === unitAt(from));
      units.push(unitAt(from));
      nodes.push({ start: from, end: to, depth: depth + 1 });
    }
  }
  return {
    firstChild: Int32Array.from([...firstChild, nodes.length]),
    units: Uint16Array.from(units),
    tokens: Int32Array.from(tokens),
    scores: Float32Array.from(pieces, ([, score]) => score),
  };
}

/** The node that `unit` leads to from `node`, or `NONE`. */
export function childOf({ firstChild, units }: Vocabulary, node: number, unit: number): number {
  let low = firstChild[node] ?? 0;
  let high = firstChild[node + 1] ?? 0;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const found = units[middle] ?? 0;
    if (found === unit) return middle;
    if (found < unit) low = middle + 1;
    else high = middle;
  }
  return NONE;
}

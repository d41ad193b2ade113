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

const NONE = -1;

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
function childOf({ firstChild, units }: Vocabulary, node: number, unit: number): number {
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

const START = 0;
const END = 2;
const UNKNOWN = 3;

/** SentencePiece scores an unknown character ten below the rarest piece. */
const UNKNOWN_SCORE = -30.3647518157959;

/** No piece is longer than 16 characters, so only white space could make tokens take more than this each. */
const CHARACTERS_A_TOKEN = 32;

// SentencePiece's rules for the model: these characters vanish, these part words, and the rest is NFKC,
// except for the full-width tilde.
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
const DROPPED = /[\x01-\x08\x0b\x0e-\x1f\x7f\x8f\x9f]/g;
const WORD = /[^\s\x85\u200b-\u200f\u2581\ufffd]+/g;
const NORMALIZED = /[^\uff5e]+/g;

/**
 * The model's token ids for a text, cut to the most that it reads. `@huggingface/tokenizers` gives the same, but takes
 * seconds and 200 MB to load this vocabulary at every start.
 */
export function tokenize(vocabulary: Vocabulary, text: string, maxTokens: number): number[] {
  const normal = text
    .slice(0, maxTokens * CHARACTERS_A_TOKEN)
    .replace(DROPPED, '')
    .replace(NORMALIZED, (part) => part.normalize('NFKC'));
  const ids = [START];
  for (const [word] of normal.matchAll(WORD)) {
    if (ids.length >= maxTokens) break;
    ids.push(...likeliestPieces(vocabulary, `\u2581${word}`));
  }
  return [...ids.slice(0, maxTokens - 1), END];
}

/** The Viterbi search of a unigram model. A run of unknown characters is one token. */
function likeliestPieces(vocabulary: Vocabulary, word: string): number[] {
  const best: ({ score: number; start: number; token: number } | undefined)[] = [];
  const offer = (start: number, end: number, token: number, own: number) => {
    const score = (best[start]?.score ?? 0) + own;
    if (score > (best[end]?.score ?? -Infinity)) best[end] = { score, start, token };
  };
  for (let start = 0, next = 0; start < word.length; start = next) {
    next += (word.codePointAt(start) ?? 0) > 0xffff ? 2 : 1;
    offer(start, next, UNKNOWN, UNKNOWN_SCORE);
    for (let end = start, node = 0; end < word.length; ) {
      node = childOf(vocabulary, node, word.charCodeAt(end++));
      if (node === NONE) break;
      const token = vocabulary.tokens[node] ?? NONE;
      if (token !== NONE) offer(start, end, token, vocabulary.scores[token] ?? 0);
    }
  }
  const ids: number[] = [];
  for (let step = best[word.length]; step; step = best[step.start]) {
    if (step.token !== UNKNOWN || ids.at(-1) !== UNKNOWN) ids.push(step.token);
  }
  return ids.reverse();
}

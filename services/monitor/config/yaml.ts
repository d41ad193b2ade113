import { closeSync, openSync, readSync } from 'node:fs';
import { isAlias, isCollection, isMap, isNode, isPair, isScalar, type Node } from 'yaml';

/** The library looks for each alias's anchor among all that come before it. */
const MOST_ALIASES = 10_000;
/** No setting is nested a fifth as deep. */
const MOST_DEPTH = 30;

/** A file's bytes; undefined as soon as there are more than `most`, also from a pipe or a device. */
export function readAtMost(file: string, most: number): Buffer | undefined {
  const descriptor = openSync(file, 'r');
  try {
    const chunks: Buffer[] = [];
    for (let size = 0; size <= most; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      const read = readSync(descriptor, chunk);
      if (read === 0) return Buffer.concat(chunks);
      chunks.push(chunk.subarray(0, read));
      size += read;
    }
    return undefined;
  } finally {
    closeSync(descriptor);
  }
}

/**
 * Refuses what is valid YAML, but would not end or could not be meant. The library's own checks take quadratic time
 * for keys, and count an anchor's uses where the harm is in their size.
 *
 * @param most How many values the document may have, with its aliases expanded.
 */
export function checkStructure(
  root: unknown,
  most: number,
  refuse: (node: Node, why: string) => never,
): void {
  /** Each anchor's size and depth, which are unknown while it is being measured. */
  const anchors = new Map<string, Measure | undefined>();
  let aliases = 0;

  function measure(node: unknown, level: number): Measure {
    if (!isNode(node)) return { size: 1, depth: 0 };
    if (level > MOST_DEPTH) refuse(node, `it is nested more than ${MOST_DEPTH} levels deep`);
    if (isAlias(node)) {
      if (++aliases > MOST_ALIASES) refuse(node, `it has more than ${MOST_ALIASES} aliases`);
      const named = anchors.get(node.source);
      const why = anchors.has(node.source)
        ? 'is part of what it names'
        : 'names no anchor above it; put text in quotation marks';
      if (named && level + named.depth > MOST_DEPTH)
        refuse(node, `it is nested more than ${MOST_DEPTH} levels deep`);
      return named ?? refuse(node, `an alias (*) ${why}`);
    }
    if (node.anchor) anchors.set(node.anchor, undefined);
    if (isScalar(node) && String(node.value).includes('\ufffd'))
      refuse(node, 'the text is not in UTF-8; save the file in that encoding');
    if (isMap(node)) checkKeys(node.items.map(({ key }) => key));
    const whole = { size: 1, depth: 0 };
    for (const item of isCollection(node) ? node.items : []) {
      for (const part of isPair(item) ? [item.key, item.value] : [item]) {
        const { size, depth } = measure(part, level + 1);
        whole.size += size;
        whole.depth = Math.max(whole.depth, depth + 1);
      }
    }
    if (whole.size > most) refuse(node, 'with its aliases expanded, it is too large (limits.configSize)');
    if (node.anchor) anchors.set(node.anchor, whole);
    return whole;
  }

  function checkKeys(keys: unknown[]): void {
    const seen = new Set<unknown>();
    for (const key of keys.filter(isScalar)) {
      if (seen.has(key.value)) refuse(key, 'not valid YAML: Map keys must be unique');
      seen.add(key.value);
    }
  }

  measure(root, 0);
}

interface Measure {
  size: number;
  depth: number;
}

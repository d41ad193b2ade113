// Asks recheck whether a pattern's time grows faster than its input.
import { parseRegExpLiteral, visitRegExpAST } from '@eslint-community/regexpp';
import { check } from 'recheck';

/**
 * recheck proves its verdict where it can. With a lookaround, a backreference or a high count it searches for a slow
 * text instead. That search is seeded, and counts steps and not seconds, so a busy machine gives the same verdicts.
 */
const LIMITS = {
  randomSeed: 0,
  timeout: null,
  attackTimeout: null,
  incubationTimeout: null,
  seedingTimeout: null,
  // Over 500 steps a character is slow.
  maxAttackStringSize: 20_000,
  attackLimit: 10_000_000,
  maxIteration: 4,
  maxInitialGenerationSize: 200,
  maxGenerationSize: 50,
  crossoverSize: 10,
  mutationSize: 25,
};

/** A count such as {0,200} costs a constant factor, and would keep the search busy for minutes. */
const COUNT = { lowered: 30, highest: 256 };

/** The alternatives of a pattern, with high counts lowered. The search overlooks one that is slow among many. */
function partsOf({ source, flags }) {
  const { pattern } = parseRegExpLiteral(new RegExp(source, flags));
  const counts = [];
  let refersBack = false;
  visitRegExpAST(pattern, {
    onBackreferenceEnter() {
      refersBack = true;
    },
    onQuantifierLeave(node) {
      if (node.min < COUNT.lowered && node.max > COUNT.lowered && node.max <= COUNT.highest)
        counts.push(node);
    },
  });
  return (refersBack ? [pattern] : pattern.alternatives).map(({ raw, start, end }) =>
    counts
      .filter((count) => count.start >= start && count.end <= end)
      .reduceRight((text, { element, end: after, min, greedy }) => {
        const lowered = `{${min},${COUNT.lowered}}${greedy ? '' : '?'}`;
        return text.slice(0, element.end - start) + lowered + text.slice(after - start);
      }, raw),
  );
}

/** Nothing if the pattern is fast. Else its slow `part`, the `growth` of its time, and an `example` of a slow text. */
export async function faultOf(pattern) {
  for (const part of partsOf(pattern)) {
    const { status, complexity, attack, error } = await check(part, pattern.flags, LIMITS);
    if (status === 'unknown') return { part, growth: 'undecided', example: error.message ?? error.kind };
    if (status !== 'safe') return { part, growth: complexity.type, example: attack.pattern };
  }
}

import { agree } from './difference.ts';
import type { Mention } from './mentions.ts';

/**
 * Whether two sentences that seem to say the same give different values for it, as "12 dead" and "40 dead" do.
 * They do if both give a quantity of one sort, and no value of that sort is in both. It takes their `mentionsIn`.
 */
export function valuesConflict(a: readonly Mention[], b: readonly Mention[]): boolean {
  const isUnmatched = (one: Mention, others: readonly Mention[]) =>
    !others.some((other) => agree(one, other) && (!one.fate || !other.fate || one.fate === other.fate));
  return a.some((one) =>
    b.some((other) => {
      if (one.unit !== other.unit || one.fate !== other.fate) return false;
      const ofSort = ({ unit, fate }: Mention) => unit === one.unit && fate === one.fate;
      return (
        a.filter(ofSort).every((each) => isUnmatched(each, b)) &&
        b.filter(ofSort).every((each) => isUnmatched(each, a))
      );
    }),
  );
}

import type { Mute } from '../../events/index.ts';
import { entityLabels, type Test } from './compile.ts';
import { matcherOfTest } from './match.ts';
import type { Context } from './names.ts';
import { labelOf, type Searchable } from './searchable.ts';

/** The stories of a muted topic or name, and those that none but muted outlets report. */
export function mutedBy(mutes: Iterable<Mute>, names: Context['names']): Test {
  const [subjects, outlets]: [string[], string[]] = [[], []];
  for (const { of, value } of mutes) {
    if (of === 'entity') subjects.push(...entityLabels(value, names));
    else (of === 'topic' ? subjects : outlets).push(labelOf(of, value));
  }
  const tests: Test[] = [{ kind: 'labels', labels: subjects, why: 'muted' }];
  if (outlets.length > 0) tests.push({ kind: 'only-outlets', labels: outlets });
  return { kind: 'any', of: tests };
}

export function isMuted(story: Searchable, mutes: Iterable<Mute>, names: Context['names']): boolean {
  return matcherOfTest(mutedBy(mutes, names))(story) !== undefined;
}

import type { NameCorrection } from '../../../libs/events/index.ts';
import { plainSpelling } from '../../../libs/language/names/index.ts';
import { Names } from '../../../libs/news/subjects/index.ts';
import { UsageError } from '../../../libs/platform/errors/index.ts';
import type { NameDraft } from './drafts.ts';

/** It keeps a correction within the size of a record. */
const MOST_SPELLINGS = 100;

/** What a user has said of a name, with what they say now. The later word on a spelling counts. */
export function corrected(draft: NameDraft, corrections: readonly NameCorrection[]): NameCorrection {
  const names = new Names(corrections);
  const id = names.idToCorrect(draft.name);
  const before = corrections.find((correction) => correction.id === id);
  const name = draft.rename ?? names.get(id)?.name ?? (id === draft.name ? undefined : draft.name);
  if (name === undefined) throw new UsageError(`${id} is known by its sound alone: say what it is called`);
  const former = before?.name ?? (names.get(id) || id === draft.name ? name : draft.name);
  const spellings = without([...(before?.spellings ?? []), former, ...draft.spellings], [name, ...draft.not]);
  const not = without(
    [...(before?.not ?? []), ...draft.not],
    [...draft.spellings, ...(draft.rename ? [name] : [])],
  );
  if (without([name], not).length === 0)
    throw new UsageError(`${name} is what it is called: rename it first`);
  if (spellings.length + not.length > MOST_SPELLINGS)
    throw new UsageError(`a name can be given ${MOST_SPELLINGS} spellings at most`);
  for (const other of corrections) {
    const taken = spellings.find((spelling) => without([spelling], other.spellings).length === 0);
    if (taken && other.id !== id)
      throw new UsageError(`${taken} was given to ${other.name}: first say that it is not theirs`);
  }
  return { id, name, spellings, not };
}

/** Each once, however it is typed. */
function without(spellings: readonly string[], others: readonly string[]): string[] {
  const seen = new Set(others.map(plainSpelling));
  return spellings.filter(
    (spelling) => !seen.has(plainSpelling(spelling)) && seen.add(plainSpelling(spelling)),
  );
}

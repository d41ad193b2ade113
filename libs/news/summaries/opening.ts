import type { Appraisal } from './appraisal.ts';
import type { Candidate, Sentence } from './sentence.ts';

/** A report that has not come to its event by this sentence is no place to look for it. */
const LAST_POSITION = 3;
/** In log odds. Under a title, a whole sentence reads better than a second headline. */
const WHOLE_SENTENCE = 1;
const WORTH_CHANGING = 1;

/** The candidate that best says what happened, with nothing before it. */
export function chooseOpening(
  candidates: readonly Candidate[],
  appraisal: Appraisal,
  previous?: string,
): Candidate | undefined {
  const able = candidates.filter(
    ({ sentence, opens, after }) => !after && (opens || sentence.position <= LAST_POSITION),
  );
  const standing = able.find(({ sentence }) => sentence.text === previous)?.original;
  const odds = (line: Sentence) =>
    appraisal.asOpening(line) +
    (line.position > 0 ? WHOLE_SENTENCE : 0) +
    (line === standing ? WORTH_CHANGING : 0);
  const best = appraisal.best(
    able.map(({ original }) => original),
    odds,
    standing?.text,
  );
  return able.find(({ original }) => original === best);
}

export { crossValidate } from './cross-validation.ts';
export { groupOfCase, type LabelledCase } from './groups.ts';
export { tryImportance } from './importance.ts';
export { readForFitting } from './reading.ts';
export { remembering } from './remembering.ts';
export { removalCases, tryRemoval, tryTranslations, type Version } from './translations.ts';
export { encodeSentences, forComparing, type MatchersFor, matchersOf, positionsByLine } from './trial.ts';

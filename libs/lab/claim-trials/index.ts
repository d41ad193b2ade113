export { crossValidate } from './cross-validation.ts';
export { partsTogether } from './importance.ts';
export { falseOnly, findRemoved, removalCases } from './translations.ts';
export { accuracyOf, matchersOf } from './trial.ts';

export { alignByLexicon, alignByShape } from './align.ts';
export { heldOutOf, type Lexicon, lexiconOf, spelledAlike, without } from './lexicon.ts';
export { type Precision, translationPrecision } from './precision.ts';

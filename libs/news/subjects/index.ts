export { aboutOf } from './about.ts';
export { candidatesOf } from './countries.ts';
export { type Lexicon, lexiconOf, type PackedLexicon, packWords } from './lexicon.ts';
export { type Inputs, linearOf, type PackedLinear, packLinear } from './linear.ts';
export { Names } from './names.ts';
export { type Blend, type SubjectParameters, subjectParametersSchema } from './parameters.ts';
export {
  type Clues,
  cluesOf,
  countriesBy,
  type Reading,
  ROUTINE,
  routineSigns,
  type Scores,
  SubjectReader,
  topicsBy,
} from './reader.ts';
export { dimensionsOf } from './terms.ts';
export { type Readable, textOf } from './text.ts';
export { capitalisesAll } from './words.ts';

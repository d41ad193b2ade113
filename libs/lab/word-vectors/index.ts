export { readDictionary, type WordPair } from './dictionary.ts';
export { openWordVectors } from './sources.ts';
export { dimensionsOf, inLowerCase, readVecFile, type VectorTable, writeVecFile } from './vec-file.ts';

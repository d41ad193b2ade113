export { openWordVectors } from './sources.ts';
export { inLowerCase, readVecFile, type VectorTable, writeVecFile } from './vec-file.ts';

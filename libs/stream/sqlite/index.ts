export { isFaultOfFile } from './explain.ts';
export { type Lock, tryLock } from './lock.ts';
export { snapshot } from './snapshot.ts';
export { type Format, SqliteFile, type Statement } from './sqlite-file.ts';

import { existsSync } from 'node:fs';
import { Failure } from '../../platform/errors/index.ts';
import { snapshot } from '../sqlite/index.ts';
import { STORE_FORMAT, storeIn } from './format.ts';

/** Writes the folder's topics, positions and state, as of one commit, to a new file. Gives its size. */
export function backUpStore(folder: string, file: string): number {
  if (!existsSync(storeIn(folder)))
    throw new Failure(`${folder} holds no store; name its folder with --data`);
  if (existsSync(file)) throw new Failure(`${file} exists already; name a new file`);
  return snapshot(storeIn(folder), file, STORE_FORMAT);
}

/** Makes the backup the store of a folder that has none. Gives its size. */
export function restoreStore(folder: string, file: string): number {
  const store = storeIn(folder);
  // SQLite would apply an old store's write-ahead log to the new one.
  if (existsSync(store) || existsSync(`${store}-wal`)) {
    throw new Failure(
      `${folder} holds a store already. Move that folder aside, or name a new one with --data`,
    );
  }
  return snapshot(file, store, STORE_FORMAT);
}

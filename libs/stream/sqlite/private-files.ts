import { chmodSync, closeSync, existsSync, mkdirSync, openSync, readdirSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

const [FOLDER_MODE, FILE_MODE] = [0o700, 0o600];
/** The mark of a folder that is there for everyone, such as /tmp. */
const STICKY = 0o1000;

/** What a data folder, or the cache in it, may hold. */
const OUR_NAME =
  /^((store|monitor|read-model(-\d+)?|\d+)\.(sqlite(-wal|-shm|-journal|-damaged)?|lock)|kafka-cache|demo|demo-feeds)$/;

/**
 * Makes the file if it is missing, for this user alone: it holds the logins of feeds, and tokens. SQLite gives
 * the files beside it the same mode. It would not say why it cannot make one; the system does.
 */
export function prepareFile(path: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: FOLDER_MODE });
  if (!existsSync(path)) closeSync(openSync(path, 'a', FILE_MODE));
  makePrivate(path);
}

/** Shuts other users out of the file, and out of its folder unless that holds other things too, as a home does. */
export function makePrivate(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) restrict(path + suffix, () => true);
  const folder = dirname(path);
  restrict(folder, (mode) => !(mode & STICKY) && readdirSync(folder).every((name) => OUR_NAME.test(name)));
}

function restrict(path: string, isOurs: (mode: number) => boolean): void {
  try {
    const { mode } = statSync(path);
    if (mode & 0o077 && isOurs(mode)) chmodSync(path, mode & FOLDER_MODE);
  } catch {
    // It is not there, is another user's, or is on a file system without modes. None of these bars its use.
  }
}

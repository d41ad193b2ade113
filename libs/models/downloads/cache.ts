import { homedir } from 'node:os';
import { join } from 'node:path';

function userCache(): string {
  if (process.env.XDG_CACHE_HOME) return process.env.XDG_CACHE_HOME;
  if (process.platform === 'darwin') return join(homedir(), 'Library', 'Caches');
  return (process.platform === 'win32' && process.env.LOCALAPPDATA) || join(homedir(), '.cache');
}

/** Holds a folder for each model. */
export const modelsFolder = (): string => join(userCache(), 'crosswire', 'models');

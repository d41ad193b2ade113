import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const pom = fileURLToPath(new URL('pom.xml', import.meta.url));
const edition = createHash('sha256').update(readFileSync(pom)).digest('hex').slice(0, 8);
const cache = process.env.XDG_CACHE_HOME || join(homedir(), '.cache');

/** Named after what pom.xml asks for, so that another version is fetched anew. */
export const jarFolder = join(cache, 'crosswire', `kafka-${edition}`);

export const isFetched = () => existsSync(jarFolder);

/** Has Maven copy the broker and its dependencies. The folder appears whole or not at all. */
export function fetchBroker() {
  if (isFetched()) return;
  mkdirSync(dirname(jarFolder), { recursive: true });
  const partial = mkdtempSync(`${jarFolder}-partial-`);
  try {
    console.error(`Fetching Apache Kafka (45 MB) into ${jarFolder}`);
    const goal = ['dependency:copy-dependencies', '-DincludeScope=runtime', `-DoutputDirectory=${partial}`];
    const { error, status } = spawnSync('mvn', ['--batch-mode', '--quiet', '--file', pom, ...goal], {
      stdio: ['ignore', 2, 2],
    });
    if (error) throw new Error(`Maven fetches the broker, and mvn could not be run: ${error.message}`);
    if (status !== 0) throw new Error('Maven could not fetch the broker');
    if (!isFetched()) renameSync(partial, jarFolder);
  } finally {
    rmSync(partial, { recursive: true, force: true });
  }
}

import { totalmem } from 'node:os';
import type { Log } from '../../libs/platform/telemetry/index.ts';
import { MOST_OPEN_ARTICLES } from './settings.ts';

/** At 136 bytes each they take a fifth of the memory, which leaves the rest to the other stages and the disk's cache. */
const ARTICLES_A_GIGABYTE = 1_500_000;
/** Below this part of the limit, there is room again. */
const ROOMY = 0.9;

/** By whole gigabytes, so that like machines have one limit, and so give the same stories. */
export function limitFor(bytes: number): number {
  return Math.min(MOST_OPEN_ARTICLES, Math.max(1, Math.round(bytes / 2 ** 30)) * ARTICLES_A_GIGABYTE);
}

/** The limit on open articles. It says when stories begin to close early for it. */
export class Room {
  readonly limit: number;
  readonly #log: Log;
  #isFull = false;

  constructor(limit: number | undefined, log: Log) {
    this.limit = limit ?? limitFor(Math.min(totalmem(), process.constrainedMemory() || totalmem()));
    this.#log = log;
  }

  ranOut(): void {
    if (this.#isFull) return;
    this.#isFull = true;
    for (const problem of this.problems()) this.#log.warn(problem);
  }

  measure(openArticles: number): void {
    if (openArticles < ROOMY * this.limit) this.#isFull = false;
  }

  problems(): string[] {
    if (!this.#isFull) return [];
    return [
      `the oldest small stories close early, since stories.maxOpenArticles allows ${this.limit} articles in open stories: raise it, or shorten stories.closeAfter`,
    ];
  }
}

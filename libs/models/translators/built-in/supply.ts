import { Failure, messageOf } from '../../../platform/errors/index.ts';
import type { Log } from '../../../platform/telemetry/index.ts';
import { Untranslatable } from '../backend.ts';
import type { ModelPaths } from './bergamot.ts';
import { type Catalogue, loadCatalogue, savedCatalogue } from './catalogue.ts';
import { fetchPair, intactPaths, isOnDisk } from './files.ts';
import { describePair } from './pairs.ts';

const FIRST_RETRY = 60_000;
/** A model that always arrives damaged must not cost its size every few minutes. Asking for the catalogue is cheap. */
const LONGEST_RETRY = { model: 6 * 3_600_000, catalogue: 15 * 60_000 };
/** Until a language is looked for anew: its model may have been fetched by a command, or published since. */
const LOOK_AGAIN = 60_000;

export interface SupplyOptions {
  /** Whether a model that is not on disk is downloaded. */
  mayDownload: boolean;
  log: Pick<Log, 'info'>;
  now(): number;
}

export interface Supplied {
  pair: string;
  paths: ModelPaths;
}

/** Finds models in the cache, and downloads those that are missing, one at a time. */
export class Supply {
  readonly #mirror: string;
  readonly #options: SupplyOptions & { signal: AbortSignal };
  readonly #found = new Map<string, { supplied: Promise<Supplied>; until: number }>();
  readonly #failed = new Map<string, { failure: Failure; rest: number; until: number }>();
  #downloads: Promise<unknown> = Promise.resolve();

  constructor(mirror: string, options: SupplyOptions & { signal: AbortSignal }) {
    this.#mirror = mirror;
    this.#options = options;
  }

  /** The first of these models that can be had, with its files checked. */
  find(pairs: readonly string[]): Promise<Supplied> {
    const { now } = this.#options;
    const known = this.#found.get(pairs.join());
    if (known && now() < known.until) return known.supplied;
    const found = { supplied: this.#look(pairs), until: Number.POSITIVE_INFINITY };
    found.supplied.catch(() => {
      found.until = now() + LOOK_AGAIN;
    });
    this.#found.set(pairs.join(), found);
    return found.supplied;
  }

  /** Has the files checked again before their next use. */
  forget(): void {
    for (const [key, { until }] of this.#found)
      if (until === Number.POSITIVE_INFINITY) this.#found.delete(key);
  }

  async #look(pairs: readonly string[]): Promise<Supplied> {
    const [best = ''] = pairs;
    const { mayDownload } = this.#options;
    const supplied = await intactAmong(mayDownload ? [best] : pairs);
    if (supplied) return supplied;
    if (!mayDownload) {
      const listed = savedCatalogue();
      const pair = listed ? pairs.find((each) => listed.has(each)) : best;
      if (!pair) throw new Untranslatable(`Mozilla has no model from ${describePair(best)}`);
      const state = isOnDisk(pair) ? 'damaged' : 'not on this machine';
      throw new Failure(
        `the model from ${describePair(pair)} is ${state}; \`crosswire models fetch ${pair}\` gets it`,
      );
    }
    const downloading = this.#downloads.then(() => this.#download(pairs));
    this.#downloads = downloading.catch(() => {});
    return downloading.catch(async (error) => (await intactAmong(pairs)) ?? Promise.reject(error));
  }

  async #download(pairs: readonly string[]): Promise<Supplied> {
    const { signal, log } = this.#options;
    const catalogue: Catalogue = await this.#paced(
      'the list of translation models',
      LONGEST_RETRY.catalogue,
      () => loadCatalogue(this.#mirror, { signal }),
    );
    const pair = pairs.find((each) => catalogue.has(each));
    const entry = pair && catalogue.get(pair);
    if (!pair || !entry)
      throw new Untranslatable(`Mozilla has no model from ${describePair(pairs[0] ?? '')}`);
    const name = `the model from ${describePair(pair)}`;
    return (
      (await intactAmong([pair])) ??
      this.#paced(name, LONGEST_RETRY.model, async () => {
        if (!this.#failed.has(name)) log.info(`downloading ${name}, once`);
        await fetchPair(this.#mirror, pair, entry, { signal });
        const supplied = await intactAmong([pair]);
        if (!supplied) throw new Failure('its files changed as soon as they were written');
        log.info(`${name} is here`);
        return supplied;
      })
    );
  }

  /** After a failure it is not tried for a while, longer each time. It keeps its first cause, so that is told once. */
  async #paced<T>(name: string, longestRest: number, attempt: () => Promise<T>): Promise<T> {
    const { now } = this.#options;
    const last = this.#failed.get(name);
    if (last && now() < last.until) throw last.failure;
    try {
      const result = await attempt();
      this.#failed.delete(name);
      return result;
    } catch (error) {
      const failure = last?.failure ?? new Failure(`${name} cannot be had: ${messageOf(error)}. ${WAYS_OUT}`);
      const rest = Math.min(last ? 2 * last.rest : FIRST_RETRY, longestRest);
      this.#failed.set(name, { failure, rest, until: now() + rest });
      throw failure;
    }
  }
}

const WAYS_OUT =
  'It is tried again later. HTTPS_PROXY names a proxy, translator.mirror a mirror, and `translator: off` ends it';

async function intactAmong(pairs: readonly string[]): Promise<Supplied | undefined> {
  for (const pair of pairs) {
    const paths = await intactPaths(pair);
    if (paths) return { pair, paths };
  }
  return undefined;
}

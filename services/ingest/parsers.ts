import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { codeOf } from '../../libs/platform/errors/index.ts';
import { formatDuration } from '../../libs/platform/settings/index.ts';
import { FeedError, parseFeed, type readPage } from '../../libs/sources/feeds/index.ts';
import type { Job, Jobs, Reply } from './parser-worker.ts';

/** A feed of this size is parsed in some ten milliseconds, and need not queue behind a huge one. */
const LARGEST_INLINE_FEED = 128_000;
/** How long small feeds may be parsed on end, in milliseconds. */
const LONGEST_TURN = 50;
/** A thread holds tens of megabytes, so an idle one ends. */
const IDLE_TIME = 60_000;
const HEAP_MEGABYTES = 1024;

/** A thread runs compiled code, also when its parent runs from source. */
const WORKER = new URL(
  import.meta.url.endsWith('.ts') ? '../../dist/services/ingest/parser-worker.js' : './parser-worker.js',
  import.meta.url,
);

export interface Parsers {
  parseFeed: typeof parseFeed;
  readPage: typeof readPage;
}

/** The parsers, off the main thread wherever they may take long. Feeds never wait for pages. */
export function createParsers(): Parsers {
  const feeds = new ParserThread();
  const pages = new ParserThread();
  const inTurn = createTurns();
  return {
    parseFeed: (bytes, options) => {
      // A gzipped file may be of any size inside.
      const small = bytes.length <= LARGEST_INLINE_FEED && bytes[0] !== 0x1f;
      return small
        ? inTurn(() => parseFeed(bytes, options))
        : feeds.run({ name: 'parseFeed', bytes, options });
    },
    readPage: (bytes, options) => pages.run({ name: 'readPage', bytes, options }),
  };
}

/** Runs jobs in order, with pauses: hundreds at one go would leave other answers unread until they timed out. */
function createTurns(): <T>(job: () => Promise<T>) => Promise<T> {
  let queue: Promise<unknown> = Promise.resolve();
  let turnBegan = 0;
  return (job) => {
    const result = queue.then(async () => {
      if (performance.now() - turnBegan > LONGEST_TURN) {
        await setImmediate();
        turnBegan = performance.now();
      }
      return job();
    });
    queue = result.catch(() => {}).then(() => {});
    return result;
  };
}

/** Runs one job at a time, and is replaced when one takes too much time or memory. */
class ParserThread {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #idle: NodeJS.Timeout | undefined;

  run<Name extends keyof Jobs>(job: Job & { name: Name }): ReturnType<Jobs[Name]> {
    const result = this.#queue.then(() => this.#perform(job));
    this.#queue = result.then(
      () => {},
      () => {},
    );
    return result as ReturnType<Jobs[Name]>;
  }

  async #perform(job: Job): Promise<unknown> {
    clearTimeout(this.#idle);
    const { requestTime } = job.options.limits;
    let reply: Reply;
    try {
      const worker = this.#worker ?? (await this.#start());
      worker.postMessage(job);
      [reply] = await once(worker, 'message', { signal: AbortSignal.timeout(requestTime) });
    } catch (error) {
      this.#end();
      if (codeOf(error) === 'ABORT_ERR') {
        throw new FeedError(
          'limit',
          `it takes more than ${formatDuration(requestTime)} to read (limits.requestTime)`,
        );
      }
      throw codeOf(error) === 'ERR_WORKER_OUT_OF_MEMORY'
        ? new FeedError('limit', 'it takes too much memory to read')
        : error;
    }
    // While a reply is awaited, its listener keeps the process alive.
    this.#worker?.unref();
    this.#idle = setTimeout(() => this.#end(), IDLE_TIME).unref();
    if ('value' in reply) return reply.value;
    throw new FeedError(reply.kind, reply.message);
  }

  async #start(): Promise<Worker> {
    const worker = new Worker(WORKER, { resourceLimits: { maxOldGenerationSizeMb: HEAP_MEGABYTES } });
    // It says when it has loaded its modules, which is no part of the first job's time.
    await once(worker, 'message');
    this.#worker = worker;
    return worker;
  }

  #end(): void {
    void this.#worker?.terminate();
    this.#worker = undefined;
  }
}

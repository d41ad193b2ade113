import { type ChildProcess, fork } from 'node:child_process';
import { Failure, messageOf } from '../../../platform/errors/index.ts';
import type { Answer, Order } from './engine-process.ts';

/** A process runs compiled code, also when its parent runs from source. */
const SCRIPT = new URL(
  import.meta.url.endsWith('.ts')
    ? '../../../../dist/libs/models/translators/built-in/engine-process.js'
    : './engine-process.js',
  import.meta.url,
);

/** An engine that has nothing to do for this long gives its memory back. */
const IDLE_TIME = 120_000;
/** A batch takes seconds, but the engine gets little of a busy machine. */
const LONGEST_BATCH = 600_000;

/** Bergamot in a process of its own, which is started when it is needed, and again after a crash. */
export class Engine {
  readonly #arguments: string[];
  #child: ChildProcess | undefined;
  #timer: NodeJS.Timeout | undefined;
  #settle: ((answer: Answer) => void) | undefined;

  constructor(memory: number, yields: boolean) {
    this.#arguments = [String(memory), ...(yields ? ['yields'] : [])];
  }

  /** One order at a time. Throws a `Failure` with the cause if the engine crashes. */
  async translate(order: Order): Promise<string[]> {
    const child = this.#child ?? this.#start();
    this.#stopAfter(LONGEST_BATCH, 'it did not answer for ten minutes');
    const answer = await new Promise<Answer>((resolve) => {
      this.#settle = resolve;
      child.send(order, () => {});
    });
    this.#settle = undefined;
    if ('crash' in answer) {
      this.stop();
      throw new Failure(answer.crash);
    }
    this.#stopAfter(IDLE_TIME);
    return answer.translations;
  }

  stop(why = 'it was stopped'): void {
    clearTimeout(this.#timer);
    this.#child?.kill('SIGKILL');
    this.#child = undefined;
    this.#settle?.({ crash: why });
  }

  #start(): ChildProcess {
    const child = fork(SCRIPT, this.#arguments, {
      execArgv: [],
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const lose = (why: string) => child === this.#child && this.stop(why);
    child.on('message', (answer: Answer) => child === this.#child && this.#settle?.(answer));
    child.on('error', (error) => lose(messageOf(error)));
    child.on('exit', (status, signal) => lose(`its process ended with ${signal ?? `status ${status}`}`));
    this.#child = child;
    return child;
  }

  #stopAfter(time: number, why?: string): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.stop(why), time);
  }
}

import { once } from 'node:events';
import { forTerminal } from '../../libs/platform/telemetry/index.ts';

/** How often progress is shown, in milliseconds: often on a terminal, seldom in a log. */
const PROGRESS_INTERVAL = { terminal: 100, log: 10_000 };
const CLEAR_LINE = '\r\u001b[2K';

/** Standard output for results, and standard error for the rest, with a line of progress kept out of their way. */
export class Screen {
  readonly isTerminal = process.stderr.isTTY === true;
  #progressShown = false;
  #progressAt = this.isTerminal ? 0 : Date.now();

  /** Resolves when the reader has caught up, so that a slow one costs no memory. */
  async out(text: string): Promise<void> {
    this.endProgress();
    if (process.stdout.destroyed || process.stdout.write(text)) return;
    // An error on the stream is the session's to handle.
    await once(process.stdout, 'drain').catch(() => {});
  }

  err(text: string): void {
    this.endProgress();
    process.stderr.write(text);
  }

  progress(text: string): void {
    if (Date.now() - this.#progressAt < PROGRESS_INTERVAL[this.isTerminal ? 'terminal' : 'log']) return;
    this.#progressAt = Date.now();
    const line = forTerminal(text);
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(this.isTerminal ? CLEAR_LINE + line.slice(0, width) : `${line}\n`);
    this.#progressShown = this.isTerminal;
  }

  endProgress(): void {
    if (this.#progressShown) process.stderr.write(CLEAR_LINE);
    this.#progressShown = false;
  }
}

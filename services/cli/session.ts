import type { Encoder } from '../../libs/models/encoder/index.ts';
import { formatBytes } from '../../libs/platform/settings/index.ts';
import { createLog, jsonForTerminal, type Pause } from '../../libs/platform/telemetry/index.ts';
import { type ResourceOptions, Resources } from '../monitor/resources.ts';
import { progressBar } from './render/style.ts';
import { Screen } from './screen.ts';

/** A command's resources, with its terminal. */
export class Session extends Resources {
  /** With `--json`, standard output is JSON Lines and nothing else. */
  readonly json: boolean;
  readonly screen: Screen;
  readonly #logsJson: boolean;

  constructor(options: ResourceOptions & { json: boolean }) {
    const screen = new Screen();
    const { level, format } = options.settings.log;
    const logsJson = format === 'auto' ? options.isService && !screen.isTerminal : format === 'json';
    super(
      options,
      createLog({ level, format: logsJson ? 'json' : 'text', write: (line) => screen.err(line) }),
    );
    this.json = options.json;
    this.screen = screen;
    this.#logsJson = logsJson;
  }

  /** The language in which stories are shown. */
  get reader(): string {
    return this.settings.languages[0] as string;
  }

  /** One result: the value as a line of JSON, or else `render`'s text, in which `forTerminal` guards what is not ours. */
  print(value: unknown, render: () => string): Promise<void> {
    return this.screen.out(`${this.json ? jsonForTerminal(value) : render()}\n`);
  }

  /** Output for a person alone, such as a heading. */
  async printText(text: string): Promise<void> {
    if (!this.json) await this.screen.out(`${text}\n`);
  }

  /** Shows how far the work has come. Call it as often as you like. */
  progress(text: string): void {
    if (!this.#logsJson && this.settings.log.level !== 'silent') this.screen.progress(text);
  }

  /** For work that never waits: shows the step, and lets Ctrl-C be heard. */
  readonly pause: Pause = async (step, share) => {
    this.progress(share === undefined ? step : `${progressBar(share)} ${step}`);
    await new Promise(setImmediate);
    this.signal.throwIfAborted();
  };

  override openEncoder(settings = this.settings): Promise<Encoder> {
    return super.openEncoder(settings).finally(() => this.screen.endProgress());
  }

  protected override onDownload(received: number, total: number): void {
    super.onDownload(received, total);
    this.progress(`${progressBar(received / total)} ${formatBytes(received)} of ${formatBytes(total)}`);
  }

  override close(): Promise<void> {
    this.screen.endProgress();
    return super.close();
  }
}

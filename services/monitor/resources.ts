import { existsSync } from 'node:fs';
import { Registry } from 'prom-client';
import type { Encoder } from '../../libs/models/encoder/index.ts';
import { formatBytes } from '../../libs/platform/settings/index.ts';
import type { Log, Telemetry } from '../../libs/platform/telemetry/index.ts';
import type { EmbeddedOptions, Running, Runtime, Watch } from '../../libs/stream/index.ts';
import { DEFAULT_DATA, type Settings } from './config/index.ts';

/** A monitor that stays up does its own waiting for the encoder, which `/healthz` shows. */
const MONITOR_WAITS = 10_000;

export interface ResourceOptions {
  settings: Settings;
  signal: AbortSignal;
  /** Whether it is a monitor, whose logs are likely to be collected, not read. */
  isService: boolean;
  /** Whether it runs until it is stopped. */
  hasNoEnd: boolean;
}

/** What one command works with: its settings, and the store, the encoder and all else that is closed when it ends. */
export class Resources {
  settings: Settings;
  /** Comes on Ctrl-C, on SIGTERM, and when nobody reads the output any more. */
  readonly signal: AbortSignal;
  readonly telemetry: Telemetry;
  dataFolder: string;
  /** Whether the store is a folder, though the settings named brokers. */
  hasLeftKafka = false;
  /** Set for a command that is supervised. */
  watch: Watch | undefined;
  /** The one that was opened last. */
  encoder: Encoder | undefined;
  readonly #ending = new AbortController();
  readonly #isService: boolean;
  readonly #hasNoEnd: boolean;
  readonly #closers: (() => unknown)[] = [];
  #problems = 0;
  #toldOfDownload = false;

  constructor({ settings, signal, isService, hasNoEnd }: ResourceOptions, log: Log) {
    this.settings = settings;
    this.signal = signal;
    this.dataFolder = settings.data ?? DEFAULT_DATA;
    signal.addEventListener('abort', () => this.#ending.abort(signal.reason));
    this.#isService = isService;
    this.#hasNoEnd = hasNoEnd;
    this.telemetry = { log, metrics: new Registry() };
  }

  get isOnKafka(): boolean {
    return this.settings.brokers.length > 0;
  }

  /** Whether the store would be in a folder that was named and is not there, as after a slip of the keys. */
  get lacksFolder(): boolean {
    return !this.isOnKafka && this.settings.data !== undefined && !existsSync(this.dataFolder);
  }

  /** The store, for a message. */
  get storeName(): string {
    return this.isOnKafka
      ? `${this.settings.prefix}* on ${this.settings.brokers.join(',')}`
      : this.dataFolder;
  }

  /** Comes with `signal`, and also when the command ends. It is for work in the background. */
  get ending(): AbortSignal {
    return this.#ending.signal;
  }

  /** How many problems were reported. With any, the exit status is 1. */
  get problems(): number {
    return this.#problems;
  }

  /** Something that the command passes over, such as a bad row, or `count` such things. */
  problem(message: string, count = 1): void {
    this.#problems += count;
    this.telemetry.log.error(message);
  }

  /** Makes a folder the store, whichever the settings name. Call it before `openRuntime`. */
  useFolder(folder: string): void {
    this.hasLeftKafka = this.isOnKafka;
    this.settings = { ...this.settings, data: folder, brokers: [] };
    this.dataFolder = folder;
  }

  /** The embedded store, or with `--brokers` Kafka. */
  async openRuntime(claim: Pick<EmbeddedOptions, 'exclusive' | 'fresh'> = {}): Promise<Runtime> {
    const { settings, telemetry, dataFolder: folder } = this;
    const { openEmbeddedRuntime, openKafkaRuntime } = await import('../../libs/stream/index.ts');
    if (!this.isOnKafka) {
      return this.own(openEmbeddedRuntime({ folder, retention: settings.retention, telemetry, ...claim }));
    }
    const topics = Object.values((await import('../../libs/events/index.ts')).topics);
    // A command that ends takes no work from a monitor that is running, whose settings may differ.
    const guest = !this.#isService;
    return this.own(
      await openKafkaRuntime({ settings, topics, folder, guest, telemetry, ending: this.ending }),
    );
  }

  /** The encoder, with the model downloaded if need be. Throws a Failure that names the cause if it cannot be had. */
  async openEncoder(settings = this.settings): Promise<Encoder> {
    const { openEncoder } = await import('../../libs/models/encoder/index.ts');
    const { withFittedEncoder } = await import('./parameters.ts');
    const opening = openEncoder(withFittedEncoder(settings), {
      signal: this.ending,
      onProgress: ({ received, total }) => this.onDownload(received, total),
      onRetry: (failure) => this.telemetry.log[this.#hasNoEnd ? 'debug' : 'warn'](failure.message),
      longestWait: this.#hasNoEnd ? MONITOR_WAITS : undefined,
    });
    this.encoder = this.own(await opening);
    return this.encoder;
  }

  /** The encoder, for use with the parameters. It is refused if they were fitted for another. */
  async openFittedEncoder(): Promise<Encoder> {
    const { requireEncoder } = await import('../../libs/news/parameters/index.ts');
    const { loadParameters } = await import('./parameters.ts');
    const parameters = loadParameters(this.settings);
    const encoder = await this.openEncoder();
    requireEncoder(parameters, encoder.name);
    return encoder;
  }

  /** Has the resource closed when the command ends, before those that were opened earlier. */
  own<T extends { close(): unknown }>(resource: T): T {
    this.#closers.unshift(() => resource.close());
    return resource;
  }

  /** Has the stages stopped on the signal, and at the latest before what they use is closed. */
  stopOnSignal(running: Running): Running {
    if (this.ending.aborted) void running.stop();
    this.ending.addEventListener('abort', () => void running.stop());
    this.own({ close: () => running.stop() });
    return running;
  }

  protected onDownload(_received: number, total: number): void {
    if (!this.#toldOfDownload) this.telemetry.log.info(`downloading the model, once (${formatBytes(total)})`);
    this.#toldOfDownload = true;
  }

  async close(): Promise<void> {
    this.#ending.abort();
    for (const close of this.#closers.splice(0)) await close();
  }
}

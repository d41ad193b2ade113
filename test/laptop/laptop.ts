import { setImmediate } from 'node:timers/promises';
import { onTestFinished, vi } from 'vitest';
import { Failure } from '../../libs/platform/errors/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { syncFeeds } from '../../libs/sources/feed-list/index.ts';
import {
  openEmbeddedRuntime,
  Patience,
  type Running,
  type Runtime,
  type Stage,
} from '../../libs/stream/index.ts';
import { OpenTask } from '../../libs/stream/task/index.ts';
import { checkedSettings } from '../../services/monitor/config/schema.ts';
import { SERVICES } from '../../services/monitor/services.ts';
import { createStages } from '../../services/monitor/stages.ts';
import { temporaryFolder } from '../support/folders.ts';
import { standInEncoder } from '../support/stand-in-encoder.ts';

const KILLED = new Failure('killed');

/** The monitor from one start to a kill. */
interface Life {
  runtime: Runtime;
  running?: Running;
  ending: AbortController;
  /** How many more commits it makes. */
  commitsLeft: number;
  /** The ids of the alerts that it has begun to send, and whose outcome it has not committed. */
  sending: Set<string>;
}

/** The real stages on the embedded runtime, in this process. A kill is the end of all their commits. */
export class Laptop {
  /** An alert's id for each time that a kill fell between its send and its commit. */
  readonly cutShort: string[] = [];
  readonly #folder = temporaryFolder();
  readonly #settings;
  #life: Life | undefined;

  constructor(settings: object) {
    this.#settings = { ...checkedSettings.parse(settings), publicUrl: 'http://127.0.0.1:8470' };
    const { open } = OpenTask;
    const opening = vi.spyOn(OpenTask, 'open').mockImplementation((options) => {
      const life = this.#life!;
      return open({
        ...options,
        write(commit) {
          if (life.commitsLeft-- <= 0) throw KILLED;
          return options.write(commit);
        },
      });
    });
    onTestFinished(async () => {
      await this.kill();
      opening.mockRestore();
    });
  }

  get runtime(): Runtime {
    return this.#life!.runtime;
  }

  killAfter(commits: number): void {
    if (this.#life) this.#life.commitsLeft = Math.min(commits, this.#life.commitsLeft);
  }

  /** Starts the monitor if need be, and lets it do all that is due. Tells whether it lived through that. */
  async work(): Promise<boolean> {
    const life = this.#life ?? (await this.#start());
    try {
      // The first lets each stage see the time, and the second waits for what they then want done.
      for (const _ of [1, 2]) {
        await life.running!.drain();
        for (const _ of [1, 2, 3]) await setImmediate();
      }
      if (life.commitsLeft > 0) return true;
    } catch (error) {
      if (error !== KILLED) throw error;
    }
    await this.kill();
    return false;
  }

  async kill(): Promise<void> {
    const life = this.#life;
    if (!life) return;
    life.commitsLeft = 0;
    life.ending.abort();
    await life.runtime.close();
    this.cutShort.push(...life.sending);
    this.#life = undefined;
  }

  async #start(): Promise<Life> {
    const [settings, telemetry, ending] = [this.#settings, silentTelemetry(), new AbortController()];
    const runtime = openEmbeddedRuntime({ folder: this.#folder, retention: settings.retention, telemetry });
    const life: Life = { runtime, ending, commitsLeft: Number.POSITIVE_INFINITY, sending: new Set() };
    this.#life = life;
    await syncFeeds(runtime, settings, ending.signal);
    const resources = { telemetry, ending: ending.signal };
    const stages = await createStages(SERVICES, {
      resources,
      runtime,
      settings,
      encoder: () => standInEncoder,
      mode: 'live',
    });
    const watched = stages.map((stage) =>
      stage.name === 'alerter' ? watchSending(stage, life.sending) : stage,
    );
    life.running = await runtime.start(watched, { patience: new Patience(telemetry.log) });
    return life;
  }
}

function watchSending(alerter: Stage, sending: Set<string>): Stage {
  const courier = alerter.performers![0]!;
  return {
    ...alerter,
    performers: [
      {
        ...courier,
        perform(request: any, signal) {
          sending.add(request.event.id);
          return courier.perform(request, signal);
        },
      },
    ],
    async open(task) {
      const handler = await alerter.open(task);
      const handle = handler.handle.bind(handler);
      handler.handle = (inputs) => {
        for (const { value } of inputs.filter(({ from }) => from === courier.effect.name) as any[])
          task.afterCommit(() => sending.delete(value.request.event.id));
        return handle(inputs);
      };
      return handler;
    },
  };
}

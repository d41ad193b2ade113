import { setImmediate } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import type { Topic } from '../../libs/events/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import type { Stage } from '../../libs/stream/index.ts';
import { MemoryStore } from '../../libs/stream/state/index.ts';
import { OpenTask, type Output, type RawRecord } from '../../libs/stream/task/index.ts';

/**
 * Drives one stage through the real task code, with no disk and with the test's own clock.
 *
 * @example
 * const timeline = await Timeline.of(stage);
 * await timeline.send(topics.assignments, ['s1', assignment]);
 * await timeline.wait(5000);
 * expect(timeline.take(topics.summaries)).toHaveLength(1);
 */
export class Timeline {
  now: number;
  /** For a backlog: the time that records bear, if not the clock's. */
  writtenAt: number | undefined;
  readonly store = new MemoryStore();
  #stage: Stage;
  #task!: OpenTask;
  #outputs: Output[] = [];
  #offset = 0;

  private constructor(stage: Stage, now: number) {
    this.#stage = stage;
    this.now = now;
  }

  static async of(stage: Stage, start = '2030-01-01T12:00:00Z'): Promise<Timeline> {
    const timeline = new Timeline(stage, Date.parse(start));
    await timeline.restart();
    onTestFinished(() => timeline.#task.close());
    return timeline;
  }

  /** Loses all that was not committed, as a kill does, and opens the stage, or another, on the same state. */
  async restart(stage = this.#stage): Promise<void> {
    this.#task?.close();
    this.#stage = stage;
    this.#task = (await OpenTask.open({
      stage,
      partition: 0,
      store: this.store,
      write: ({ changes, outputs }) => {
        for (const change of changes) this.store.set(...change);
        this.#outputs = this.#outputs.concat(outputs);
      },
      wake() {},
      now: () => this.now,
      telemetry: silentTelemetry(),
    }))!;
  }

  /** Hands the records over as one batch. */
  async send<T>(topic: Topic<T>, ...messages: [key: string | null, value: NoInfer<T>][]): Promise<void> {
    const records = messages.map(
      ([key, value]): RawRecord => ({
        topic: topic.name,
        partition: 0,
        offset: String(this.#offset++),
        key,
        value: value === null ? null : JSON.stringify(value),
        time: this.writtenAt ?? this.now,
      }),
    );
    await this.#task.step(records);
    await this.wait(0);
  }

  /** Moves the clock and ticks, until a step has nothing to commit. It waits for no effect that takes time. */
  async wait(milliseconds: number): Promise<void> {
    this.now += milliseconds;
    await this.#task.step([]);
    do await setImmediate();
    while (await this.#task.step([]));
  }

  /** Waits, with the clock still, until effects that are due have been answered and nothing is held back. */
  async settle({ draining = false } = {}): Promise<void> {
    while ((await this.#task.step([], { draining })) || !this.#task.settled) {
      await new Promise((resolve) => setTimeout(resolve, 2));
    }
  }

  drain(): Promise<void> {
    return this.settle({ draining: true });
  }

  /** The values emitted to the topic since the last call, each checked against its schema. */
  take<T>(topic: Topic<T>): T[] {
    return this.takeRecords(topic).map(({ value }) => value);
  }

  takeRecords<T>(topic: Topic<T>): { key: string; value: T }[] {
    const taken = this.#outputs.filter((output) => output.topic === topic);
    this.#outputs = this.#outputs.filter((output) => output.topic !== topic);
    return taken.map(({ key, value }) => ({ key, value: topic.schema.parse(JSON.parse(value ?? 'null')) }));
  }
}

import { z } from 'zod';
import { defineTopic, type Keeping, type Topic } from '../../libs/events/index.ts';
import {
  type Handler,
  type Input,
  isFrom,
  type Runtime,
  type Stage,
  type Task,
} from '../../libs/stream/index.ts';

const numbers = (name: string, keep: Keeping) =>
  defineTopic({ name, description: name, schema: z.number().nullable(), keep, public: false });

export const source = numbers('source', 'for-a-time');
export const middle = numbers('middle', 'until-consumed');
export const sink = numbers('sink', 'for-a-time');
export const table = numbers('table', 'latest-by-key');

/** The topics that a runtime under test must offer, beside `dead-letters`. */
export const contractTopics: Topic[] = [source, middle, sink, table];

export function stage(name: string, open: (task: Task) => Handler, more: Partial<Stage> = {}): Stage {
  return { name, inputs: [source], outputs: [sink], tasks: 'per-partition', open, ...more };
}

/** Emits the running total of each key. `after` sees each input once the total is stored and emitted. */
export function summing(more: Partial<Stage> = {}, after?: (input: Input, task: Task) => unknown): Stage {
  const [input, output] = [more.inputs?.[0] ?? source, more.outputs?.[0] ?? sink];
  const open = (task: Task): Handler => {
    const totals = task.state.table<number>('totals');
    return {
      async handle(inputs) {
        for (const record of inputs.filter((candidate) => isFrom(input, candidate))) {
          const total = (totals.get(record.key!) ?? 0) + (record.value as number);
          totals.set(record.key!, total);
          task.emit(output, record.key!, total);
          await after?.(record, task);
        }
      },
    };
  };
  return stage('sum', open, more);
}

export function send(runtime: Runtime, key: string, ...values: unknown[]): Promise<void> {
  return runtime.publish(
    source as Topic,
    values.map((value) => ({ key, value })),
  );
}

export async function valuesOf<T>(runtime: Runtime, topic: Topic<T>, only?: string): Promise<T[]> {
  const values = [];
  const keys = only === undefined ? undefined : (key: string) => key.startsWith(only);
  for await (const { value } of runtime.read(topic, { follow: false, keys })) values.push(value);
  return values;
}

export async function runToEnd(runtime: Runtime, ...stages: Stage[]): Promise<void> {
  const running = await runtime.start(stages);
  await running.drain().finally(() => running.stop());
}

/** A promise that the test resolves when it chooses. */
export function gate<T = void>() {
  let open!: (value: T) => void;
  const opened = new Promise<T>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

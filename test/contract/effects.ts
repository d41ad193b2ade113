import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import {
  defineEffect,
  isFrom,
  type Performer,
  type RequestOptions,
  type Task,
} from '../../libs/stream/index.ts';
import { gate, runToEnd, send, sink, source, stage, valuesOf } from './stages.ts';
import type { Connect } from './suite.ts';

const double = defineEffect<number, number>('double');
const PATIENTLY = { timeout: 60_000 };

/** Asks for each number to be doubled under its key, or with null cancels that; emits -1 for an error. */
function doubling(
  performer?: Partial<Performer<number, number>>,
  options?: (value: number) => RequestOptions,
) {
  const open = (task: Task) => ({
    handle(inputs: Parameters<typeof isFrom>[1][]) {
      for (const input of inputs) {
        if (isFrom(double, input)) {
          task.emit(sink, input.key, input.value.outcome.ok ? input.value.outcome.result : -1);
        } else if (isFrom(source, input)) {
          if (input.value === null) task.cancel(double, input.key!);
          else task.request(double, input.key!, input.value, options?.(input.value));
        }
      }
    },
  });
  const perform = async (n: number) => n * 2;
  const performers = performer ? [{ effect: double, concurrency: 4, perform, ...performer }] : [];
  return stage('doubling', open, { tasks: 'single', performers });
}

const untilAborted = (signal: AbortSignal) => setTimeout(3_600_000, 0, { signal });

export function effectCases(world: () => Promise<Connect>): void {
  it('brings back a result, or an error, as an input, and drains only then', async () => {
    const runtime = await (await world())();
    await send(runtime, 'a', 2);
    await send(runtime, 'b', 13);
    const perform = (n: number) => (n === 13 ? Promise.reject(new Error('no')) : setTimeout(300, n * 2));
    await runToEnd(runtime, doubling({ perform }));
    expect(await valuesOf(runtime, sink, 'a')).toEqual([4]);
    expect(await valuesOf(runtime, sink, 'b')).toEqual([-1]);
  });

  it('lets no slow effect hold up the stage, and performs it again after a stop, but not once answered', async () => {
    const connect = await world();
    const first = await connect();
    const started = gate();
    const hang = async (n: number, signal: AbortSignal) => {
      started.open();
      return n === 1 ? untilAborted(signal) : n * 2;
    };
    await send(first, 'slow', 1);
    await first.start([doubling({ perform: hang })]);
    await started.opened;
    await send(first, 'quick', 5);
    await expect.poll(() => valuesOf(first, sink), PATIENTLY).toEqual([10]);
    await first.close();

    const second = await connect();
    const perform = vi.fn(async (n: number) => n * 2);
    await runToEnd(second, doubling({ perform }));
    expect(perform.mock.calls.map(([n]) => n)).toEqual([1]);
    expect(await valuesOf(second, sink, 'slow')).toEqual([2]);
  });

  it('keeps a request for a process that has its performer', async () => {
    const connect = await world();
    const first = await connect();
    await send(first, 'a', 2);
    await runToEnd(first, doubling());
    expect(await valuesOf(first, sink)).toEqual([]);
    await runToEnd(await connect(), doubling({}));
    expect(await valuesOf(first, sink)).toEqual([4]);
  });

  it('gives no result for a request that was replaced or cancelled under way', async () => {
    const runtime = await (await world())();
    const signals: AbortSignal[] = [];
    const perform = async (n: number, signal: AbortSignal) => {
      if (n === 1) signals.push(signal);
      return n === 1 ? untilAborted(signal) : n * 2;
    };
    await send(runtime, 'replaced', 1);
    await send(runtime, 'cancelled', 1);
    const running = await runtime.start([doubling({ perform })]);
    await expect.poll(() => signals.length, PATIENTLY).toBe(2);
    await send(runtime, 'replaced', 3);
    await send(runtime, 'cancelled', null);
    await running.drain();
    expect(await valuesOf(runtime, sink)).toEqual([6]);
    expect(signals.map((signal) => signal.aborted)).toEqual([true, true]);
  });

  it('performs a request no earlier than its time, for which a drain does not wait', async () => {
    const runtime = await (await world())();
    let due = 0;
    const later = (delay: number) => {
      const notBefore = Date.now() + delay;
      if (delay === 500) due = notBefore;
      return { notBefore };
    };
    await send(runtime, 'soon', 500);
    await send(runtime, 'tomorrow', 86_400_000);
    const running = await runtime.start([doubling({ perform: async () => Date.now() }, later)]);
    await expect.poll(() => valuesOf(runtime, sink), PATIENTLY).toHaveLength(1);
    await running.drain();
    const [performedAt, ...others] = await valuesOf(runtime, sink);
    expect(performedAt).toBeGreaterThanOrEqual(due);
    expect(others).toEqual([]);
  });

  it('keeps to the limits on what is under way, in all and in a lane', async () => {
    const runtime = await (await world())();
    const underWay = new Set<number>();
    const most = { all: 0, lane: 0 };
    const perform = async (n: number) => {
      underWay.add(n);
      most.all = Math.max(most.all, underWay.size);
      most.lane = Math.max(most.lane, [...underWay].filter((other) => other % 3 === n % 3).length);
      await setTimeout(20);
      underWay.delete(n);
      return n;
    };
    const numbers = Array.from({ length: 18 }, (_, i) => i);
    await runtime.publish(
      source,
      numbers.map((value) => ({ key: `k${value}`, value })),
    );
    const limited = { perform, concurrency: 2, laneConcurrency: 1 };
    await runToEnd(
      runtime,
      doubling(limited, (n) => ({ lane: String(n % 3) })),
    );
    expect(most).toEqual({ all: 2, lane: 1 });
    expect(await valuesOf(runtime, sink)).toHaveLength(18);
  });
}

import { expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { Failure } from '../../libs/platform/errors/index.ts';
import type { Task } from '../../libs/stream/index.ts';
import { bytes } from '../../libs/stream/state/index.ts';
import { gate, middle, runToEnd, send, sink, source, stage, summing, valuesOf } from './stages.ts';
import type { Connect } from './suite.ts';

export function stageCases(world: () => Promise<Connect>): void {
  it('drains through a chain of stages', async () => {
    const runtime = await (await world())();
    await send(runtime, 'a', ...Array(300).fill(1));
    const first = summing({ name: 'first', outputs: [middle] });
    await runToEnd(runtime, first, summing({ name: 'second', inputs: [middle] }));
    const triangular = Array.from({ length: 300 }, (_, i) => ((i + 1) * (i + 2)) / 2);
    expect(await valuesOf(runtime, sink)).toEqual(triangular);
  });

  it('goes on in another process with its state, and handles no record twice', async () => {
    const connect = await world();
    const first = await connect();
    await send(first, 'a', 1, 2);
    await runToEnd(first, summing());
    await first.close();
    const second = await connect();
    await send(second, 'a', 4);
    await runToEnd(second, summing());
    expect(await valuesOf(second, sink)).toEqual([1, 3, 7]);
  });

  it('keeps bytes, empty values and removals across a restart', async () => {
    const connect = await world();
    const found: unknown[] = [];
    const open = (task: Task) => {
      const blobs = task.state.table('blobs', bytes);
      found.push(...[...blobs.entries()].map(([key, value]) => [key, [...value]]));
      return {
        handle([input]: readonly { value: unknown }[]) {
          if (input?.value === 2) return blobs.delete('gone');
          blobs.set('😀', Uint8Array.of(0, 255));
          blobs.set('empty', Uint8Array.of());
          blobs.set('gone', Uint8Array.of(1));
        },
      };
    };
    const keeper = stage('keeper', open, { tasks: 'single', batchSize: 1 });
    const first = await connect();
    await send(first, 'a', 1, 2);
    await runToEnd(first, keeper);
    await runToEnd(await connect(), keeper);
    expect(found).toEqual([
      ['empty', []],
      ['😀', [0, 255]],
    ]);
  });

  it('gives a single task every key', async () => {
    const runtime = await (await world())();
    for (const key of 'abcdefgh') await send(runtime, key, 1);
    const open = (task: Task) => {
      const counts = task.state.table<number>('counts');
      return {
        handle(inputs: readonly unknown[]) {
          counts.set('all', (counts.get('all') ?? 0) + inputs.length);
          task.emit(sink, 'all', counts.get('all')!);
        },
      };
    };
    await runToEnd(runtime, stage('count', open, { tasks: 'single', batchSize: 1 }));
    expect(await valuesOf(runtime, sink)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  });

  it('shows nothing of a step before its commit, and lets it commit at a stop', async () => {
    const runtime = await (await world())();
    const [reached, proceed] = [gate(), gate()];
    let committed = false;
    const pause = (_: unknown, task: Task) => {
      task.afterCommit(() => {
        committed = true;
      });
      reached.open();
      return proceed.opened;
    };
    await send(runtime, 'a', 5);
    const running = await runtime.start([summing({}, pause)]);
    await reached.opened;
    expect(await valuesOf(runtime, sink)).toEqual([]);
    expect(committed).toBe(false);
    expect(await running.status()).toMatchObject([{ name: 'sum', lag: 1, busySince: expect.any(Number) }]);
    const stopped = running.stop();
    proceed.open();
    await stopped;
    await running.done;
    expect(await valuesOf(runtime, sink)).toEqual([5]);
    expect(committed).toBe(true);
  });

  it('stops at a Failure with nothing of that step kept, and nothing lost', async () => {
    const connect = await world();
    const first = await connect();
    await send(first, 'a', 1, 2, 4);
    const failing = summing({ batchSize: 1 }, ({ value }) => {
      if (value === 2) throw new Failure('the server is down');
    });
    await expect(runToEnd(first, failing)).rejects.toThrow('the server is down');
    expect(await valuesOf(first, sink)).toEqual([1]);
    await runToEnd(await connect(), summing());
    expect(await valuesOf(first, sink)).toEqual([1, 3, 7]);
  });

  it('sends what it cannot handle to dead-letters, with cause and origin, and goes on', async () => {
    const runtime = await (await world())();
    await send(runtime, 'a', 1, 'two', 100, 0, 4);
    const picky = summing({}, (input, task) => {
      if (input.value === 100) throw new TypeError('a bug');
      if (input.value === 0) task.reject(input, 'zero is no news');
    });
    await runToEnd(runtime, picky);
    expect(await valuesOf(runtime, sink)).toEqual([1, 1, 5]);
    const letters = await valuesOf(runtime, topics.deadLetters);
    letters.sort((a, b) => Number(a.origin.offset) - Number(b.origin.offset));
    expect(letters).toMatchObject([
      { stage: 'sum', key: 'a', value: '"two"', cause: expect.stringContaining('expected number') },
      { value: '100', cause: 'unexpected error: a bug', origin: { topic: source.name } },
      { value: '0', cause: 'zero is no news' },
    ]);
  });

  it('ticks without input, and lets go of what is held back only at a drain', async () => {
    const runtime = await (await world())();
    const ticked = gate();
    const open = (task: Task) => {
      const held = task.state.table<number>('held');
      return {
        handle: (inputs: readonly { value: unknown }[]) => held.set('a', inputs.at(-1)?.value as number),
        tick({ draining }: { draining: boolean }) {
          if (!held.has('a')) return;
          task.afterCommit(ticked.open);
          if (!draining) return;
          task.emit(sink, 'a', held.get('a')!);
          held.delete('a');
        },
      };
    };
    await send(runtime, 'a', 7);
    const running = await runtime.start([stage('debounce', open)]);
    await ticked.opened;
    expect(await valuesOf(runtime, sink)).toEqual([]);
    await running.drain();
    expect(await valuesOf(runtime, sink)).toEqual([7]);
    expect(await running.status()).toMatchObject([{ phase: 'running', lag: 0, handled: 1 }]);
  });

  it('waits in a drain for a handler that is holding something', async () => {
    const runtime = await (await world())();
    const open = (task: Task) => {
      let ticksLeft = 0;
      return {
        handle() {
          ticksLeft = 5;
        },
        tick() {
          if (ticksLeft > 0 && --ticksLeft === 0) task.emit(sink, 'a', 1);
        },
        holding: () => ticksLeft > 0,
      };
    };
    await send(runtime, 'a', 1);
    await runToEnd(runtime, stage('slow', open));
    expect(await valuesOf(runtime, sink)).toEqual([1]);
  });

  it('drains a topic that leads back to an earlier stage', async () => {
    const runtime = await (await world())();
    const countDown = (task: Task) => ({
      handle(inputs: readonly { value: unknown }[]) {
        for (const { value } of inputs) task.emit(value === 0 ? sink : source, 'a', (value as number) - 1);
      },
    });
    const pass = (task: Task) => ({
      handle(inputs: readonly { value: unknown }[]) {
        for (const { value } of inputs) task.emit(middle, 'a', value as number);
      },
    });
    await send(runtime, 'a', 3);
    await runToEnd(
      runtime,
      stage('pass', pass, { outputs: [middle] }),
      stage('count-down', countDown, { inputs: [middle], outputs: [source, sink] }),
    );
    expect(await valuesOf(runtime, sink)).toEqual([-1]);
  });
}

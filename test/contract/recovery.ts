import { expect, it } from 'vitest';
import { topics } from '../../libs/events/index.ts';
import { Failure, PassingFailure } from '../../libs/platform/errors/index.ts';
import { silentTelemetry } from '../../libs/platform/telemetry/index.ts';
import { listDeadLetters, resend } from '../../libs/stream/dead-letters/index.ts';
import { Patience, type Stage, type Task } from '../../libs/stream/index.ts';
import { visitPage } from '../../libs/stream/state/index.ts';
import { runToEnd, send, sink, source, stage, summing, valuesOf } from './stages.ts';
import type { Connect } from './suite.ts';

const PATIENTLY = { timeout: 60_000 };
const inputs = [source, topics.resent];

/** Version 2 keeps each total ten times as large. It dies before the commit of its part of that number. */
function migrating(diesAt?: number): Stage {
  let parts = 0;
  const migrate: Stage['migrate'] = (state, _from, cursor) => {
    const totals = state.table<number>('totals');
    const next = visitPage(totals, cursor, (key, total) => totals.set(key, total * 10), 2);
    if (++parts === diesAt) throw new Failure('killed');
    return next;
  };
  return summing({ tasks: 'single', version: 2, migrate });
}

export function recoveryCases(world: () => Promise<Connect>): void {
  it('migrates state part by part, each once through a kill, and refuses it to an earlier version', async () => {
    const connect = await world();
    const runtime = await connect();
    for (const key of 'abcde') await send(runtime, key, 1);
    await runToEnd(runtime, summing({ tasks: 'single' }));
    await expect(runToEnd(await connect(), migrating(2))).rejects.toThrow('killed');
    await expect(runToEnd(await connect(), summing({ tasks: 'single' }))).rejects.toThrow(
      /later version.*upgrade/,
    );
    for (const key of 'abcde') await send(runtime, key, 2);
    await runToEnd(await connect(), migrating());
    expect((await valuesOf(runtime, sink)).filter((total) => total !== 1)).toEqual([12, 12, 12, 12, 12]);
  });

  it('waits for a cause that may pass, names it meanwhile, and loses nothing', async () => {
    const runtime = await (await world())();
    const patience = new Patience(silentTelemetry().log);
    let isAway = true;
    const waiting = summing({}, () => {
      if (isAway) throw new PassingFailure('the server is away');
    });
    await send(runtime, 'a', 1, 2);
    await runtime.start([waiting], { patience });
    await expect.poll(() => patience.problems(), PATIENTLY).toEqual(['the server is away']);
    isAway = false;
    await expect.poll(() => valuesOf(runtime, sink), PATIENTLY).toEqual([1, 3]);
    await expect.poll(() => patience.problems(), PATIENTLY).toEqual([]);
  });

  it('takes a dead letter back, in the task that has the state of its key', async () => {
    const connect = await world();
    const runtime = await connect();
    for (const key of 'abcd') await send(runtime, key, 1, 100);
    const buggy = summing({ inputs }, ({ value }) => {
      if (value === 100) throw new TypeError('a bug');
    });
    await runToEnd(runtime, buggy);
    for (const { id } of (await listDeadLetters(runtime)).items) await resend(runtime, id);
    await runToEnd(
      await connect(),
      summing({ inputs }),
      summing({
        name: 'other',
        inputs: [sink, topics.resent],
        outputs: [sink],
        open: () => ({ handle() {} }),
      }),
    );
    for (const key of 'abcd') expect(await valuesOf(runtime, sink, key)).toEqual([1, 101]);
    expect(await listDeadLetters(runtime)).toEqual({ items: [], total: 0 });
  });

  it("keeps nothing of a story's tick that has a bug, and sets the story aside until it is sent again", async () => {
    const connect = await world();
    const runtime = await connect();
    let isMended = false;
    const open = (task: Task) => {
      const due = task.state.table<number>('due');
      return {
        handle(records: readonly any[]) {
          for (const { key, value } of records) due.set(key, value);
        },
        async tick() {
          for (const [key, value] of due.entries()) {
            await task.attempt(key, async () => {
              task.emit(sink, key, value);
              if (key === 'b' && !isMended) throw new TypeError('a bug');
              due.delete(key);
            });
          }
        },
      };
    };
    const ticking = stage('ticking', open, { inputs, tasks: 'single' });
    for (const [value, key] of [...'abc'].entries()) await send(runtime, key, value);
    await runToEnd(runtime, ticking);
    expect((await valuesOf(runtime, sink)).sort()).toEqual([0, 2]);
    const { items } = await listDeadLetters(runtime);
    expect(items).toMatchObject([{ key: 'b', origin: { topic: 'story' }, cause: 'unexpected error: a bug' }]);

    isMended = true;
    await resend(runtime, items[0]!.id);
    await runToEnd(await connect(), ticking);
    expect((await valuesOf(runtime, sink)).sort()).toEqual([0, 1, 2]);
  });
}

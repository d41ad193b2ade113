import { setImmediate } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { memoryState } from '../state/index.ts';
import { EffectRunner, requestsOf } from './effect-runner.ts';

it.each([
  [false, [1, 2, 3, 4]],
  [true, [0, 2, 3, 4]],
])('with gathers %s, offers so many results as four requests end', async (gathers, offered) => {
  const [state, effect, ends] = [memoryState(), { name: 'work' }, []];
  for (const id of 'abcd') requestsOf(state, effect).set(id, { request: id, due: 0, lane: '' });
  const performer = { effect, gathers, concurrency: 4, perform: () => new Promise((end) => ends.push(end)) };
  const runner = new EffectRunner(performer, state, {
    now: () => 0,
    onResult() {},
    guard: (_, work) => work(),
  });
  onTestFinished(() => runner.close());
  runner.advance();
  const counts = [];
  for (const end of ends) {
    end();
    await setImmediate();
    counts.push(runner.results().length);
  }
  expect(counts).toEqual(offered);
});

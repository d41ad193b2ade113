import { describe, onTestFinished } from 'vitest';
import type { Runtime } from '../../libs/stream/index.ts';
import { effectCases } from './effects.ts';
import { recoveryCases } from './recovery.ts';
import { stageCases } from './steps.ts';
import { topicCases } from './topics.ts';

/** Opens a runtime on the current test's topics and state. Each call stands for another process. */
export type Connect = () => Promise<Runtime>;

/**
 * What every runtime must do. `fresh` is called once in each test, makes an empty world that has the
 * `contractTopics`, and returns the way into it.
 */
export function runtimeContract(fresh: () => Connect | Promise<Connect>): void {
  const world = async (): Promise<Connect> => {
    const connect = await fresh();
    return async () => {
      const runtime = await connect();
      onTestFinished(() => runtime.close());
      return runtime;
    };
  };
  describe('topics', () => topicCases(world));
  describe('stages', () => stageCases(world));
  describe('recovery', () => recoveryCases(world));
  describe('effects', () => effectCases(world));
}

import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

/** They start the built program again and again, or the model, a broker, a browser or a server of others'. */
const SLOW = '{llama,apertium,model-files,reopening,built-in,tokenizer,library,quoting}';
const SYSTEM = ['test/**/*.test.ts', `libs/**/${SLOW}.test.ts`];
/** Those under `test/` that stay in one process, and so are quick. */
const IN_PROCESS = [
  'test/contract/embedded.test.ts',
  'test/{generated,package,renderings,splits,story-table,undo}.test.ts',
];

// `--mode system` runs the slow suites in place of the quick ones, and `--mode full` those that take too long for CI.
export default defineConfig(({ mode }) => ({
  test: {
    include: {
      system: SYSTEM,
      full: ['test/**/*.{test,long}.ts'],
    }[mode] ?? ['{libs,services}/**/*.test.ts', ...IN_PROCESS],
    exclude: ['**/node_modules/**', ...(mode === 'system' ? IN_PROCESS : [`libs/**/${SLOW}.test.ts`])],
    setupFiles: ['test/support/seed.ts'],
    // Many tests mostly wait for a program, so even two cores have room for two files at once.
    maxWorkers: Math.max(2, Math.min(4, availableParallelism() - 1)),
    // No test measures speed, so these only have to end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));

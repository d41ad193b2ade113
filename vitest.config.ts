import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// `--mode full` adds the tests that take too long for every run.
export default defineConfig(({ mode }) => ({
  test: {
    include: ['{libs,services,test}/**/*.test.ts', ...(mode === 'full' ? ['test/**/*.long.ts'] : [])],
    setupFiles: ['test/support/seed.ts'],
    // Many tests mostly wait for a program, so even two cores have room for two files at once.
    maxWorkers: Math.max(2, Math.min(4, availableParallelism() - 1)),
    // No test measures speed, so these only have to end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));

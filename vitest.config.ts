import { defineConfig } from 'vitest/config';

// `--mode full` adds the tests that take too long for every run.
export default defineConfig(({ mode }) => ({
  test: {
    include: ['{libs,services,test}/**/*.test.ts', ...(mode === 'full' ? ['test/**/*.long.ts'] : [])],
    setupFiles: ['test/support/seed.ts'],
    // No test measures speed, so these only have to end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));

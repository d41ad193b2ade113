import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{libs,services,test}/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    // No test measures speed, so these only have to end one that hangs.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});

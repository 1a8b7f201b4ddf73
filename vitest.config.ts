import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { noneLeftOut } from './tests/support/none-left-out.ts';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    // Much of a test's time is spent waiting for a process, so even two cores take two at once.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 60_000,
    hookTimeout: 60_000,
    reporters: process.env.TARN_TEST_ALL ? ['default', noneLeftOut] : ['default'],
  },
});

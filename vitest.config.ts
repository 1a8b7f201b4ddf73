import { defineConfig } from 'vitest/config';
import { noneLeftOut } from './tests/support/none-left-out.ts';

export default defineConfig({
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    reporters: process.env.TARN_TEST_ALL ? ['default', noneLeftOut] : ['default'],
  },
});

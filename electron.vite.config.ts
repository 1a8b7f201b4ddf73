import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

/** Small packages that every command loads: one bundled file starts faster than their many. */
const BUNDLED = [
  '@duckdb/node-api',
  'chardet',
  'croner',
  'csv-parse',
  'iconv-lite',
  'write-file-atomic',
  '@msgpack/msgpack',
  'commander',
  'fastest-levenshtein',
  'jsonc-parser',
  'p-limit',
  'uuid',
  'zod',
];

/**
 * Has V8 compile a screen's code as it loads, on another thread and mostly ahead of need, and not function by
 * function at the first click. The start waits for the first chunk and for the charts, so those are left as they are.
 */
const compileHint = ({ isEntry, name }: { isEntry: boolean; name: string }) =>
  isEntry || name === 'chart' ? '' : '//# allFunctionsCalledOnLoad';

export default defineConfig({
  main: {
    build: {
      externalizeDeps: { exclude: BUNDLED },
      rolldownOptions: {
        input: {
          index: 'src/main/index.ts',
          cli: 'src/main/cli/main.ts',
          worker: 'src/main/engine/worker/main.ts',
        },
      },
    },
  },
  preload: {
    // A sandboxed preload must be one CommonJS file.
    build: {
      externalizeDeps: false,
      rolldownOptions: { output: { format: 'cjs', entryFileNames: 'index.cjs' } },
    },
  },
  renderer: {
    plugins: [react()],
    build: {
      minify: true,
      chunkSizeWarningLimit: 1500,
      // A dependency of the graph has a directive that only the React compiler reads.
      rolldownOptions: { checks: { moduleLevelDirective: false }, output: { postBanner: compileHint } },
    },
  },
});

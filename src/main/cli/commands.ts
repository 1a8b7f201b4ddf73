import type { Command } from 'commander';

interface CommandEntry {
  summary: string;
  /** Only the command that was typed is imported. `define` adds its arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

/** In the order that `tarn --help` lists them. */
export const COMMANDS: Record<string, CommandEntry> = {
  query: { summary: 'run read-only SQL over the tables', load: () => import('./commands/query.ts') },
  export: {
    summary: 'write a table or a query to CSV, Parquet or XLSX',
    load: () => import('./commands/export.ts'),
  },
  serve: { summary: 'open the app in a browser, on loopback', load: () => import('./commands/serve.ts') },
};

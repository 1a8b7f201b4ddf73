import type { Command } from 'commander';

interface CommandEntry {
  summary: string;
  /** It will run pipelines, so the engine is started first. */
  runs?: true;
  /** Only the command that was typed is imported. `define` adds its arguments, options and action. */
  load(): Promise<{ define(command: Command): void }>;
}

/** In the order that `tarn --help` lists them. */
export const COMMANDS: Record<string, CommandEntry> = {
  init: { summary: 'make the lake and a pipeline', load: () => import('./commands/init.ts') },
  add: {
    summary: 'copy files into a watched folder, and run',
    runs: true,
    load: () => import('./commands/add.ts'),
  },
  run: { summary: 'run one pipeline or all', runs: true, load: () => import('./commands/run.ts') },
  watch: {
    summary: 'run on changes and schedules until stopped',
    runs: true,
    load: () => import('./commands/watch.ts'),
  },
  validate: { summary: 'list every problem in the config', load: () => import('./commands/validate.ts') },
  runs: { summary: 'show the history, or one run with its log', load: () => import('./commands/runs.ts') },
  restore: {
    summary: "list a table's versions, or bring one back",
    load: () => import('./commands/restore.ts'),
  },
  resume: {
    summary: 'let a pipeline run again after a restore',
    runs: true,
    load: () => import('./commands/resume.ts'),
  },
  inspect: { summary: 'show how a bank file is read, and why', load: () => import('./commands/inspect.ts') },
  answer: {
    summary: 'answer the question that holds a statement back',
    load: () => import('./commands/answer.ts'),
  },
  statements: { summary: 'list the kept bank statements', load: () => import('./commands/statements.ts') },
  accounts: {
    summary: 'list accounts and their gaps; rename, merge or split',
    load: () => import('./commands/accounts.ts'),
  },
  forget: { summary: 'stop counting a kept statement', load: () => import('./commands/forget.ts') },
  query: { summary: 'run read-only SQL over the tables', load: () => import('./commands/query.ts') },
  export: {
    summary: 'write a table or a query to CSV, Parquet or XLSX',
    load: () => import('./commands/export.ts'),
  },
  pipeline: {
    summary: 'make, copy, delete, export or import a pipeline',
    load: () => import('./commands/pipeline.ts'),
  },
  imports: { summary: 'list, test and fetch imports', load: () => import('./commands/imports.ts') },
  secret: {
    summary: 'store passwords and tokens in the keychain',
    load: () => import('./commands/secret.ts'),
  },
  mirror: { summary: 'set up and synchronise the S3 mirror', load: () => import('./commands/mirror.ts') },
  serve: {
    summary: 'open the app in a browser, on loopback',
    load: () => import('./commands/serve.ts'),
  },
};

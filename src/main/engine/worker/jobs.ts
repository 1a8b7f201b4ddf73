import type { Observer } from '../run/run-context.ts';

/** A job's input and result cross between threads, so both are plain data. */
type Job = (input: never, observer: Observer) => unknown;

/** Each job is imported on first use, so that no command pays for the code of another. */
type JobTable = Record<string, () => Promise<Job>>;

const statementJobs = () => import('../read/statements/statement-jobs.ts');

/** Jobs that change the lake. */
export const writingJobs = {
  run: async () => (await import('../run/run-pipeline.ts')).runPipeline,
  restoreVersion: async () => (await import('../write/restore.ts')).restoreVersion,
  forgetStatement: async () => (await statementJobs()).forgetStatement,
  recallStatement: async () => (await statementJobs()).recallStatement,
  dropTables: async () => {
    const { dropPipelineTables } = await import('../write/drop.ts');
    return ({ lake, slug }: { lake: string; slug: string }, { signal }: Observer) =>
      dropPipelineTables(lake, slug, signal);
  },
} satisfies JobTable;

/** Jobs that only read. They have a thread of their own, so that a screen never waits for a run. */
const readingJobs = {
  listRawFiles: async () => (await import('../lake/raw-files.ts')).listRawFiles,
  readLines: async () => {
    const { readLines } = await import('../read/raw-lines.ts');
    return (input: { lake: string; file: string; from: number; count: number }) =>
      readLines(input.lake, input.file, input.from, input.count);
  },
  overviewOfSource: async () => (await statementJobs()).overviewOfSource,
  statementDetail: async () => (await statementJobs()).statementDetail,
  tryReading: async () => (await statementJobs()).tryReading,
  accountKeys: async () => (await statementJobs()).accountKeys,
  previewRows: async () => (await import('../editor/preview-rows.ts')).previewRows,
  previewColumns: async () => (await import('../editor/preview-rows.ts')).previewColumns,
  warmPreviews: async () => (await import('../editor/preview-rows.ts')).warmPreviews,
  formulaTypes: async () => (await import('../editor/draft-types.ts')).formulaTypes,
  tryLookup: async () => (await import('../editor/draft-types.ts')).tryLookup,
  sampleImport: async () => (await import('../imports/preview-import.ts')).sampleImport,
  propose: async () => (await import('../editor/propose.ts')).propose,
} satisfies JobTable;

type Jobs = typeof writingJobs & typeof readingJobs;
type JobOf<Name extends JobName> = Extract<Awaited<ReturnType<Jobs[Name]>>, Job>;

export type JobName = keyof Jobs;
export type JobInput<Name extends JobName> = Parameters<JobOf<Name>>[0];
export type JobResult<Name extends JobName> = Awaited<ReturnType<JobOf<Name>>>;

export const jobs: JobTable = { ...writingJobs, ...readingJobs };

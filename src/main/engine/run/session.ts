import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBInstance } from '@duckdb/node-api';
import { Duck, openInstance } from '../duck.ts';
import { scratchPath } from '../lake/paths.ts';
import { lookupFunction } from '../lookup/lookup-function.ts';
import { countingFunctions } from './row-counter.ts';
import type { RunContext } from './run-context.ts';

const BASE_MEMORY_MB = 256;
const MEMORY_MB_PER_THREAD = 160;
/** A thread that fills a table holds blocks for each column, which cannot spill. */
const MEMORY_MB_PER_COLUMN = 1;

function memoryLimit(columns = 0): string {
  const perThread = Math.max(MEMORY_MB_PER_THREAD, MEMORY_MB_PER_COLUMN * columns);
  return `${BASE_MEMORY_MB + perThread * availableParallelism()}MB`;
}

const widestSchema = ({ source_containers, analytic_tables }: RunContext['config']) =>
  Math.max(0, ...[...source_containers, ...analytic_tables].map(({ schema }) => schema?.length ?? 0));

/** Spilled data and converted copies. Only the holder of the write lock uses it, and it clears what others left. */
export const workRoot = (lake: string) => scratchPath(lake, 'work');

const instances = new Map<string, Promise<DuckDBInstance>>();

async function openEngine(spillDir: string): Promise<DuckDBInstance> {
  const instance = await openInstance(spillDir, {
    memory_limit: memoryLimit(),
    // Row ids stand for lines and order, and a checkpoint would renumber them.
    checkpoint_threshold: '1000TB',
    enable_external_file_cache: 'false',
    // It would drop rows before the step that counts them.
    disabled_optimizers: 'join_filter_pushdown',
  });
  const connection = await instance.connect();
  for (const one of [lookupFunction(), ...countingFunctions()]) connection.registerScalarFunction(one);
  connection.closeSync();
  return instance;
}

function engineAt(spillDir: string): Promise<DuckDBInstance> {
  if (!instances.has(spillDir)) instances.set(spillDir, openEngine(spillDir));
  return instances.get(spillDir)!;
}

export const previewEngine = () => engineAt(join(tmpdir(), `tarn-preview-${process.pid}`));

/** Gives a run or a preview its database and its folder for temporary files, and clears both afterwards. */
export async function withSession<T>(
  given: Omit<RunContext, 'db' | 'workDir'>,
  work: (run: RunContext) => Promise<T>,
): Promise<T> {
  const { lake, preview, signal } = given;
  const db = new Duck(await (preview ? previewEngine() : engineAt(workRoot(lake))), signal);

  let folder: string | undefined;
  const makeFolder = () => {
    if (preview) return mkdtempSync(join(tmpdir(), 'tarn-'));
    const path = join(workRoot(lake), randomUUID());
    mkdirSync(path, { recursive: true });
    return path;
  };
  try {
    // This also takes back the room that an earlier run was given.
    if (!preview) await db.run(`SET memory_limit = '${memoryLimit(widestSchema(given.config))}'`);
    return await work({ ...given, db, workDir: () => (folder ??= makeFolder()) });
  } finally {
    await db.close();
    if (folder) rmSync(folder, { recursive: true, force: true });
  }
}

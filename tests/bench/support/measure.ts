import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api';
import { packagePath } from '../../../src/main/engine/lake/paths.ts';

const root = mkdtempSync(join(tmpdir(), 'tarn-bench-'));
process.on('exit', () =>
  process.env.TARN_BENCH_KEEP ? console.log(root) : rmSync(root, { recursive: true, force: true }),
);

export const scratch = (name: string) => join(root, name);

/** Dated back, so that nothing waits for the file to be still. */
export function writeOld(path: string, content: string | Uint8Array): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  utimesSync(path, 1_700_000_000, 1_700_000_000);
}

export function configure(lake: string, config: object, slug = 'spending'): void {
  writeOld(join(lake, 'pipelines', slug, 'pipeline.json'), JSON.stringify(config));
}

export function forgetTables(lake: string): void {
  for (const folder of ['warehouse', 'records', '.tarn'])
    rmSync(join(lake, folder), { recursive: true, force: true });
}

/** A generator of numbers in [0, 1) that gives the same ones for the same start. */
export function randomFrom(state: number): () => number {
  return () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
}

export const REPORT_MEMORY =
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Runs a whole Node process, and gives its time in milliseconds, its peak memory in MB and its output. */
export function node(...args: string[]) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, ['--import', REPORT_MEMORY, ...args], {
    encoding: 'utf8',
    cwd: packagePath(),
  });
  if (status !== 0) throw new Error(`${args.join(' ').slice(0, 200)} failed: ${stdout}${stderr}`);
  return {
    ms: performance.now() - start,
    mb: Math.round(Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024),
    stdout,
  };
}

/** Node's arguments for a command of the built `tarn`. */
export const command = (lake: string, ...args: string[]) => [
  packagePath('bin/tarn.js'),
  ...args,
  '--lake',
  lake,
];

export const tarn = (lake: string, ...args: string[]) => node(...command(lake, ...args));

/** What an engineer would write: one statement in a Node script. */
export function duckdbScript(sql: string) {
  const script = scratch('script.sql');
  writeFileSync(script, sql);
  const code = `import { setTimeout as sleep } from 'node:timers/promises';
import { DuckDBInstance } from '@duckdb/node-api'; import { readFileSync } from 'node:fs';
    await (await (await DuckDBInstance.create()).connect()).run(readFileSync(process.argv[1], 'utf8'));`;
  return node('--input-type=module', '-e', code, script);
}

export async function timeOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function median(
  times: number,
  work: (turn: number) => number | Promise<number>,
): Promise<number> {
  const taken: number[] = [];
  for (let turn = 0; turn < times; turn++) taken.push(await work(turn));
  return taken.sort((a, b) => a - b)[times >> 1];
}

/** `baseline` adds how many times faster than it the work was. */
export function report(what: string, ms: number, baseline?: number, more = ''): void {
  const ratio = baseline ? `${(baseline / ms).toFixed(2)}× the baseline` : '';
  console.log(
    `${what.padEnd(58)} ${`${Math.round(ms)} ms`.padStart(9)}  ${[ratio, more].filter(Boolean).join('; ')}`,
  );
}

/** Reports the median and the worst of several turns, each of which gives its own time. */
export async function reportTurns(
  what: string,
  times: number,
  work: (turn: number) => number | Promise<number>,
) {
  const taken: number[] = [];
  const middle = await median(times, async (turn) => (taken[turn] = await work(turn)));
  report(what, middle, undefined, `median of ${times}, worst ${Math.round(Math.max(...taken))} ms`);
}

/** Fails unless two folders of Hive Parquet hold the same rows. */
export async function checkEqual(columns: string, ours: string, theirs: string): Promise<void> {
  const db = await (await DuckDBInstance.create()).connect();
  const digestOf = async (folder: string) => {
    const sql = `SELECT count(*), sum(hash(${columns})::HUGEINT) FROM read_parquet('${folder}/**/*.parquet', hive_partitioning = true)`;
    return (await db.runAndReadAll(sql)).getRows().join();
  };
  if ((await digestOf(ours)) !== (await digestOf(theirs))) throw new Error(`${ours} and ${theirs} differ.`);
}

/** Starts `tarn watch`. `drop` writes a file and gives the time until its run has committed. */
export async function watching(lake: string) {
  const child = spawn(process.execPath, command(lake, 'watch', '--json'));
  const runs = createInterface(child.stdout)[Symbol.asyncIterator]();
  await once(child.stderr, 'data');
  const nextRun = async () => JSON.parse((await runs.next()).value);
  return {
    nextRun,
    async drop(path: string, content: string): Promise<number> {
      await sleep(400);
      const start = performance.now();
      writeFileSync(path, content);
      let run;
      do run = await nextRun();
      while (run.trigger !== 'watch');
      if (run.status !== 'completed') throw new Error(JSON.stringify(run));
      return performance.now() - start;
    },
    async [Symbol.asyncDispose]() {
      child.kill();
      await once(child, 'exit');
    },
  };
}

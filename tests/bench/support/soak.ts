import { mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { Service } from '../../../src/main/service/service.ts';
import { mappedConfig } from '../../support/configs.ts';
import { configure, writeOld } from './measure.ts';

const ROWS = 200;
/** Each file repeats this many rows of the one before. */
const OVERLAP = 50;

const fileOf = (file: number, drop: number) =>
  Array.from({ length: ROWS }, (_, row) => file * (ROWS - OVERLAP) + row).reduce(
    (text, n) => `${text}${n},shop ${(n + drop) % 97},${Math.floor(n / 5000)}\n`,
    'n,shop,p\n',
  );

/**
 * Drops overlapping files one by one under a watching service, into a mapped table and on into a merged one.
 * Once there are `files` of them, each further drop replaces one, so that the lake stops growing.
 * Gives the process's memory in MB and the time in ms after each drop, and throws if a row is lost or doubled.
 */
export async function soak(
  lake: string,
  files: number,
  drops: number,
): Promise<{ mb: number; ms: number }[]> {
  const table = { partition_keys: ['p'], dedup_keys: ['n'] };
  const merged = {
    dataset_id: 'u',
    conformed_table: 'u',
    source_table: 't',
    merge_keys: ['n'],
    partition_columns: ['p'],
  };
  configure(lake, { ...mappedConfig('n int64, shop, p int64', { table }), promotions: [merged] }, 'p');
  mkdirSync(join(lake, 'in'));
  const service = new Service(lake);
  const samples = [];
  try {
    await service.start();
    await service.context.queue.idle();
    let ended = Promise.withResolvers<void>();
    service.context.queue.journal.onFinish(({ problems }) =>
      problems.length > 0 ? ended.reject(new Error(JSON.stringify(problems))) : ended.resolve(),
    );
    for (let drop = 0; drop < drops; drop++) {
      ended = Promise.withResolvers();
      const file = drop % files;
      const start = performance.now();
      writeOld(join(lake, 'in/next.tmp'), fileOf(file, drop));
      renameSync(join(lake, 'in/next.tmp'), join(lake, `in/${String(file).padStart(4, '0')}.csv`));
      await ended.promise;
      samples.push({ mb: process.memoryUsage.rss() / 2 ** 20, ms: performance.now() - start });
    }
  } finally {
    await service.close();
  }
  await checkRows(lake, files * (ROWS - OVERLAP) + OVERLAP);
  return samples;
}

async function checkRows(lake: string, wanted: number): Promise<void> {
  const db = await (await DuckDBInstance.create()).connect();
  for (const table of ['t', 'u']) {
    const sql = `SELECT count(*), count(DISTINCT n), max(n) + 1 FROM '${lake}/warehouse/p/${table}/**/*.parquet'`;
    const counts = (await db.runAndReadAll(sql)).getRows().flat();
    if (counts.some((count) => Number(count) !== wanted))
      throw new Error(`The table ${table} should have ${wanted} rows, but counts ${counts.join(', ')}.`);
  }
}

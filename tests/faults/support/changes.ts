import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { readParquet } from 'parquet-wasm';
import { expect } from 'vitest';
import { packagePath } from '../../../src/main/engine/lake/paths.ts';
import { listManifests } from '../../../src/main/engine/write/manifest.ts';
import { promoting } from '../../promotions/promotions.ts';
import { CONFIG, csv, FOLDER } from '../../statements/bank-lake.ts';
import { mappedConfig } from '../../support/configs.ts';
import { makeLake, type TestLake } from '../../support/lake.ts';

export const COLUMNS = 'k, v, p int64';
export const rowsCsv = (...rows: string[]) => `k,v,p\n${rows.join('\n')}\n`;

export const MAPPED = mappedConfig(COLUMNS, { table: { partition_keys: ['p'] } });

const stored = (promotion: object) =>
  promoting({ in: COLUMNS }, [{ source_table: 'in', partition_columns: ['p'], ...promotion }]);
const PUBLISH = { type: 'id_mapping_output', mapping_type: 'keys', code_column: 'k', id_column: 'v' };
export const MERGED = stored({ merge_keys: ['k'], steps: [PUBLISH] });
export const APPENDED = stored({ write_mode: 'append' });

const BEFORE = { 'in/a.csv': rowsCsv('a,1,1', 'b,2,2', 'c,3,3') };
/** One partition is rewritten, and one goes. */
const AFTER = { 'in/a.csv': rowsCsv('a,new,1', 'b,2,1', 'c,3,3') };

const CHANGES = {
  mapped: { config: MAPPED, table: 't', before: BEFORE, after: AFTER },
  merged: { config: MERGED, table: 't', before: BEFORE, after: AFTER },
  appended: { config: APPENDED, table: 't', before: BEFORE, after: AFTER },
  statements: {
    config: {
      ...JSON.parse(readFileSync(packagePath('resources/templates/spending', CONFIG), 'utf8')),
      promotions: [],
    },
    table: 'transactions',
    before: { [`${FOLDER}/export.csv`]: csv('2026-01-15,Rent,-900.00', '2026-01-20,Cafe,-3.50') },
    after: { [`${FOLDER}/export.csv`]: csv('2026-01-20,Cafe,-3.50', '2026-01-27,Pay,2000.00') },
  },
};

export function copyOf(original: TestLake): TestLake {
  const lake = makeLake();
  cpSync(original.path, lake.path, { recursive: true, preserveTimestamps: true });
  return lake;
}

/** The lake's files outside the history and the caches, with the random part of their names left out. */
export const layoutOf = (lake: TestLake) =>
  Object.keys(lake.stamps('.'))
    .filter((name) => !/^\.tarn\/(tarn\.db|cache|locks|configs)|^records\/lake\.json/.test(name))
    .map((name) => name.replace(/[\da-f-]{36}/, 'id'))
    .sort();

/** A lake with a table, and a change in its folder that no run has seen yet. */
export async function pendingChange(kind: string) {
  const { config, table, before, after } = CHANGES[kind];
  const lake = makeLake(config, before);
  const rowsOf = async (one: TestLake) => JSON.stringify(await one.query(`FROM p.${table} ORDER BY ALL`));
  expect((await lake.run()).problems).toEqual([]);
  const old = await rowsOf(lake);
  for (const [name, content] of Object.entries<string>(after)) lake.write(name, content);
  const undisturbed = copyOf(lake);
  await undisturbed.run();
  const ages = new Map([
    [old, 'old'],
    [await rowsOf(undisturbed), 'new'],
  ]);
  expect(ages.size).toBe(2);

  /** `old`, `new`, or else the rows themselves. */
  const ageOf = async (one: TestLake) => {
    const rows = await rowsOf(one);
    return ages.get(rows) ?? rows;
  };
  return {
    lake,
    table,
    ageOf,
    /** One more run has to leave exactly what an undisturbed run does. */
    async expectRecovery(one: TestLake) {
      expect(await one.run()).toMatchObject({ status: 'completed', problems: [] });
      expect(await ageOf(one)).toBe('new');
      expect(layoutOf(one)).toEqual(layoutOf(undisturbed));
      expect(listManifests(one.path)).toMatchObject([{ version: 2 }]);
    },
  };
}

/** Reads each file of the warehouse as another program would. */
export function expectWholeFiles(lake: TestLake): void {
  for (const name of Object.keys(lake.stamps())) {
    const table = readParquet(readFileSync(join(lake.path, 'warehouse', name)));
    expect(table.numBatches, name).toBeGreaterThan(0);
    table.free();
  }
}

/** The options with which `tarn` meets a fault of strike.ts. */
export const struckBy = (fault: string) => ({
  env: {
    FAULT: fault,
    NODE_OPTIONS: `--import=${pathToFileURL(join(import.meta.dirname, 'strike.ts')).href}`,
  },
});

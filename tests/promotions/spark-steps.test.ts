import { expect, test } from 'vitest';
import { sparkTypeName } from '../../src/main/engine/compile/spark/type-names.ts';
import { readManifest } from '../../src/main/engine/write/manifest.ts';
import fixture from '../fixtures/spark/steps.json' with { type: 'json' };
import { makeLake } from '../support/lake.ts';

const DECLARED: Record<string, string> = { bigint: 'int64', double: 'float64', boolean: 'bool' };
const sorted = (rows: unknown[][]) => rows.map((row) => JSON.stringify(row)).sort();

test.each(fixture.cases)(
  "$name gives Spark's rows and types",
  async ({ tables, source_table, steps, expected }) => {
    const entries = Object.entries(tables);
    const lake = makeLake({
      version: 1,
      source_containers: entries.map(([id, { columns }]) => ({
        id,
        path_prefix: `${id}/`,
        format: 'json',
        schema: columns.map(({ name, type }) => ({ name, type: DECLARED[type] ?? type })),
      })),
      promotions: [{ dataset_id: 'out', conformed_table: 'out', source_table, steps }],
    });
    for (const [id, { columns, rows }] of entries) {
      const records = rows.map((row) =>
        Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])),
      );
      lake.write(`${id}/rows.json`, JSON.stringify(records));
    }

    expect(await lake.run()).toMatchObject({ status: 'completed', problems: [] });
    const { columns } = readManifest(lake.path, 'p', 'out')!;
    expect(columns.map(({ name }) => name)).toEqual(expected.columns);
    expect(columns.map(({ type }) => sparkTypeName(type))).toEqual(expected.types);
    const exact = columns.map(({ name, type }) =>
      type.kind === 'decimal' ? `"${name}"::VARCHAR AS "${name}"` : `"${name}"`,
    );
    const rows = await lake.query(`SELECT ${exact.join(', ')} FROM "out"`);
    expect(sorted(rows.map(Object.values))).toEqual(sorted(expected.rows));
  },
);

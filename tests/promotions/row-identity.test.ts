import { describe, expect, test } from 'vitest';
import { col, mappedConfig, of } from '../support/configs.ts';
import { makeLake, type TestLake } from '../support/lake.ts';
import { add, promoting, tuples } from './promotions.ts';

async function keysAfterRun(lake: TestLake) {
  expect((await lake.run()).problems).toEqual([]);
  return tuples(await lake.query('SELECT k FROM log ORDER BY k')).join(' ');
}

const log = { dataset_id: 'log', conformed_table: 'log', write_mode: 'append' };

describe('an append adds a row once', () => {
  test('when the mapping behind it changes', async () => {
    const config = (k: object) => ({
      ...mappedConfig('k', { outputs: { k } }),
      promotions: [{ ...log, source_table: 't' }],
    });
    const lake = makeLake(config(col('k')), { 'in/a.csv': 'k\nx\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x x');
    lake.configure(config(of('upper', col('k'))));
    expect(await keysAfterRun(lake)).toBe('x x');
    lake.write('in/a.csv', 'k\nz\nx\nx\n');
    expect(await keysAfterRun(lake)).toBe('Z x x');
    lake.configure(config(of('lower', col('k'))));
    expect(await keysAfterRun(lake)).toBe('Z x x');
  });

  test('when the table that it reads is stamped anew', async () => {
    const stamped = { steps: [add('at', 'current_timestamp()')] };
    const lake = makeLake(promoting({ raw: 'k' }, [stamped, { ...log, source_table: 't' }]), {
      'raw/a.csv': 'k\nx\n',
    });
    expect(await keysAfterRun(lake)).toBe('x');
    lake.write('raw/b.csv', 'k\ny\n');
    expect(await keysAfterRun(lake)).toBe('x y');
  });

  test('when a file is moved aside and a new one takes its name', async () => {
    const lake = makeLake(promoting({ raw: 'k' }, [log]), { 'raw/export.csv': 'k\nx\ny\n' });
    expect(await keysAfterRun(lake)).toBe('x y');
    lake.write('raw/old.csv', 'k\nx\ny\n');
    lake.write('raw/export.csv', 'k\ny\nz\n');
    expect(await keysAfterRun(lake)).toBe('x y y z');
  });

  test('when a log grows and is moved aside between two runs', async () => {
    const lake = makeLake(promoting({ raw: 'k' }, [log]), { 'raw/app.csv': 'k\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x');
    lake.write('raw/app.1.csv', 'k\nx\ny\n');
    lake.write('raw/app.csv', 'k\nz\nx\n');
    expect(await keysAfterRun(lake)).toBe('x x y z');
  });

  test('when a file grows in place beside a new one that starts alike', async () => {
    const lake = makeLake(promoting({ raw: 'k' }, [log]), { 'raw/b.csv': 'k\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x');
    lake.write('raw/a.csv', 'k\nx\ny\n');
    lake.write('raw/b.csv', 'k\nx\nz\n');
    expect(await keysAfterRun(lake)).toBe('x x y z');
  });

  test('when it has been a merge in between', async () => {
    const lake = makeLake(promoting({ raw: 'k' }, [log]), { 'raw/a.csv': 'k\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x');
    lake.write('raw/b.csv', 'k\ny\n');
    lake.configure(promoting({ raw: 'k' }, [{ ...log, write_mode: 'merge', merge_keys: ['k'] }]));
    expect(await keysAfterRun(lake)).toBe('x y');
    lake.configure(promoting({ raw: 'k' }, [log]));
    expect(await keysAfterRun(lake)).toBe('x y');
  });

  test('when a rebuild brings back the rows of a lost file', async () => {
    const config = promoting({ raw: 'k, v' }, [{ ...log, partition_columns: ['k'] }]);
    const lake = makeLake(config, { 'raw/a.csv': 'k,v\nx,1\ny,1\ny,1\n' });
    expect(await keysAfterRun(lake)).toBe('x y y');
    for (const folder of ['.tarn', 'warehouse/p/log/k=y']) lake.remove(folder);
    await lake.run({ full: true });
    expect(await keysAfterRun(lake)).toBe('x y y');
  });

  test('when it turns from a source to the table that is mapped from it, and back', async () => {
    const mapped = mappedConfig('k');
    const config = (source_table: string) => ({ ...mapped, promotions: [{ ...log, source_table }] });
    const source = config(mapped.source_containers[0].id);
    const lake = makeLake(source, { 'in/a.csv': 'k\nx\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x x');
    lake.configure(config('t'));
    lake.write('in/b.csv', 'k\nx\ny\n');
    expect(await keysAfterRun(lake)).toBe('x x x y');
    lake.configure(source);
    expect(await keysAfterRun(lake)).toBe('x x x y');
  });

  test('when it takes over a table, by a new mode or a new name', async () => {
    const config = (more: object) => promoting({ raw: 'k' }, [{ ...log, ...more }]);
    const lake = makeLake(config({ write_mode: 'overwrite_partition' }), { 'raw/a.csv': 'k\nx\n' });
    expect(await keysAfterRun(lake)).toBe('x');
    lake.write('raw/b.csv', 'k\nx\ny\n');
    lake.configure(config({}));
    expect(await keysAfterRun(lake)).toBe('x x y');
    lake.configure(config({ dataset_id: 'renamed' }));
    expect(await keysAfterRun(lake)).toBe('x x y');
    lake.write('raw/c.csv', 'k\ny\n');
    expect(await keysAfterRun(lake)).toBe('x x y y');
  });
});

test("an id made from all columns leaves out another promotion's clock", async () => {
  const merged = {
    ...log,
    write_mode: 'merge',
    merge_keys: ['id'],
    source_table: 't',
    steps: [{ type: 'generate_id' }],
  };
  const lake = makeLake(promoting({ raw: 'k' }, [{ steps: [add('at', 'now()')] }, merged]), {
    'raw/a.csv': 'k\nx\n',
  });
  await lake.run();
  lake.write('raw/b.csv', 'k\ny\n');
  expect(await keysAfterRun(lake)).toBe('x y');
});

test.each(['number', 'decimal', 'string'])('the code 7 is found from a %s column', async (type) => {
  const publish = { type: 'id_mapping_output', mapping_type: 'sizes', code_column: 'code', id_column: 'id' };
  const steps = [
    { type: 'id_mapping_join', mapping_type: 'sizes', source_column: 'code', output_column: 'id' },
    { type: 'taxonomy_mapping', taxonomy_type: 'size', source_column: 'id', source_id_column: 'code' },
  ];
  const config = promoting(
    { sizes: 'code int64, id', raw: `code ${type}` },
    [{ dataset_id: 'known', conformed_table: 'known', source_table: 'sizes', steps: [publish] }, { steps }],
    { taxonomies: [{ type: 'size', entries: [{ id: 'S', label: 'Small', source_ids: [7] }] }] },
  );
  const lake = makeLake(config, { 'sizes/a.csv': 'code,id\n7,seven\n', 'raw/a.csv': 'code\n7\n7.4\n' });
  await lake.run();
  expect(tuples(await lake.query('SELECT id, taxonomy_id FROM t'))).toEqual([
    ['seven', 'S'],
    [null, null],
  ]);
});

import { expect, test } from 'vitest';
import { promoting } from '../promotions/promotions.ts';
import { tarn } from '../support/cli.ts';
import { makeLake } from '../support/lake.ts';

const copy = (source_table: string, table: string) => ({
  dataset_id: table,
  conformed_table: table,
  source_table,
});

test('pipelines that read each other without a cycle take turns', async () => {
  const lake = makeLake(promoting({ raw: 'k' }, [copy('raw', 'first'), copy('q.second', 'third')]));
  lake.configure(promoting({}, [copy('p.first', 'second')]), 'q');
  for (const [index, name] of ['a', 'b'].entries()) {
    lake.write(`raw/${name}.csv`, `k\n${name}\n`);
    expect(await tarn(lake.path, ['run'])).toMatchObject({ code: 0 });
    expect(await lake.query('FROM third')).toHaveLength(index + 1);
  }
});

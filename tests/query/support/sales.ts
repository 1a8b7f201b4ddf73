import { mappedConfig } from '../../support/configs.ts';
import { makeLake } from '../../support/lake.ts';

export const SALES_CONFIG = mappedConfig('year int64, day date, item, price decimal', {
  table: { partition_keys: ['year'] },
});

const SALES = `year,day,item,price
2026,2026-01-05,tea,3.10
2025,2025-12-31,=cake(),-20.25
2026,2026-02-01,,1200.5
`;

/** A lake whose table `p.t` has three sales, in two partitions. */
export async function salesLake() {
  const lake = makeLake(SALES_CONFIG, { 'in/sales.csv': SALES });
  await lake.run();
  return lake;
}

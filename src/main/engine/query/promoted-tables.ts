import { lakeGraph } from '../lake/dependencies.ts';
import type { TableName } from '../write/table-files.ts';
import { Foresight, ifKnowable } from '../validate/foresight.ts';

/** The columns that promotions will give these tables. One whose steps cannot be followed yet is left out. */
export function promotedTables(lake: string, names: readonly TableName[]) {
  const foresight = new Foresight(lake, lakeGraph(lake), new Set());
  return names.flatMap(({ slug, table }) => {
    const columns = ifKnowable(() => foresight.tableColumns(slug, table));
    return columns ? [{ slug, table, columns }] : [];
  });
}

import type { Bindings } from '../../../shared/api/dashboards.ts';
import { OVERVIEW } from '../../../shared/api/spending.ts';
import { withQuerySet } from '../../engine/query/query-set.ts';
import { readDashboard } from '../dashboards/dashboard-files.ts';

export interface Asking {
  lake: string;
  slug: string;
  signal: AbortSignal;
}

const COLUMNS = [
  'id',
  'date',
  'description',
  'merchant',
  'amount',
  'currency',
  'account',
  'category',
  'note',
];

/** The columns of a `Transaction`, from a table's alias. */
export const columnsOf = (alias: string) => COLUMNS.map((name) => `${alias}.${name}`).join(', ');
export const structOf = (alias: string) => `struct_pack(${columnsOf(alias)})`;

export const IS_PAIRED = 'IN (SELECT unnest([out_id, in_id]) FROM transfers)';

type AskLedger<Name> = <Row>(
  name: Name,
  params?: Bindings,
  limit?: number,
) => Promise<{ rows: Row[]; total: number }>;

/** Lends named queries that see the overview's views, so that lists and figures count by the same definitions. */
export function withLedger<Name extends string, T>(
  { lake, slug, signal }: Asking,
  queries: Record<Name, string>,
  work: (ask: AskLedger<Name>) => Promise<T>,
  moreViews: Record<string, string> = {},
): Promise<T> {
  const views = { ...readDashboard(lake, slug, OVERVIEW).views, ...moreViews };
  return withQuerySet(lake, { home: slug, views, queries: Object.values(queries) }, signal, (ask) =>
    work(async (name, params, limit = 1_000_000) => {
      const { rows, total } = await ask(queries[name], params, limit);
      return { rows: rows as never[], total };
    }),
  );
}

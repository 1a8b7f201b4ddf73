import { HIDDEN_PREFIX } from '../../../../shared/config/names.ts';
import { hasTotal, type View } from '../../../../shared/view.ts';
import type { Duck } from '../../duck.ts';
import { keptRowset, type OpenRowset, type Rowset } from '../rowset.ts';
import { SharedWork } from '../shared-work.ts';
import { conditionSql, orderSql } from './conditions.ts';
import { groupedSql } from './grouping.ts';

/** A table that is kept between calls. */
export interface Kept {
  table: string;
  rows: number;
}

type Groups = Kept & Pick<Resolved, 'adds'>;

/** How many of each are kept. An order has a number for every row; its ends and a window have some thousands. */
const CAPACITY = { groups: 3, orders: 2, ends: 4, windows: 16 };

type KeptKind = 'orders' | 'ends' | 'windows';

/** A view as SQL over a rowset, which under a grouping is the groups. */
export interface Resolved {
  rowset: Rowset;
  /** Equal for views of the same rows in the same order. */
  key: string;
  /** The rowset's query with only the rows that the view keeps, in no order. */
  kept: string;
  /** The same of some of the rowset's rows. */
  filter(rows: string): string;
  isFiltered: boolean;
  sort: View['sort'];
  order: string;
  /** For each column, whether it has a total. */
  adds: boolean[];
}

function resolved(rowset: Rowset, condition: string | undefined, sort: View['sort']) {
  const filter = (rows: string) => (condition ? `SELECT * FROM (${rows}) WHERE ${condition}` : rows);
  const order = orderSql(rowset.columns, sort);
  return { rowset, filter, kept: filter(rowset.sql), isFiltered: Boolean(condition), sort, order };
}

/** An open source, with what earlier calls worked out about its views. */
export class Viewer {
  readonly source: OpenRowset;
  readonly #groups: SharedWork<Groups>;
  readonly #tables: Record<KeptKind, SharedWork<Kept>>;
  #tablesNamed = 0;

  constructor(source: OpenRowset) {
    this.source = source;
    const drop = async ({ table }: Kept) =>
      source.sandbox.use(new AbortController().signal, (db) => db.run(`DROP TABLE ${table}`));
    this.#groups = new SharedWork<Groups>(CAPACITY.groups, drop);
    this.#tables = {
      orders: new SharedWork(CAPACITY.orders, drop),
      ends: new SharedWork(CAPACITY.ends, drop),
      windows: new SharedWork(CAPACITY.windows, drop),
    };
  }

  use<T>(signal: AbortSignal, work: (db: Duck) => Promise<T>): Promise<T> {
    return this.source.sandbox.use(signal, work);
  }

  async resolve<T>(view: View, signal: AbortSignal, work: (shown: Resolved) => Promise<T>): Promise<T> {
    const { columns } = this.source;
    const { grouping, sort } = view;
    const condition = conditionSql(columns, view);
    const key = JSON.stringify([condition, grouping, sort]);
    if (!grouping)
      return work({ ...resolved(this.source, condition, sort), key, adds: columns.map(hasTotal) });

    const group = (making: AbortSignal) =>
      this.use(making, async (db) => {
        const grouped = await groupedSql(
          db,
          { columns, sql: resolved(this.source, condition, []).kept },
          grouping,
        );
        return { ...(await this.keep(db, grouped.sql)), adds: grouped.adds };
      });
    return this.#groups.use(JSON.stringify([condition, grouping]), signal, group, async (groups) => {
      const rowset = await this.use(signal, (db) => keptRowset(db, groups.table, groups.rows));
      return work({ ...resolved(rowset, undefined, sort), key, adds: groups.adds });
    });
  }

  /** Lends the table kept under `key`, which `make` makes with `keep` if there is none. */
  withKept<T>(
    kind: KeptKind,
    key: string,
    signal: AbortSignal,
    make: (signal: AbortSignal) => Promise<Kept>,
    work: (kept: Kept) => Promise<T>,
  ): Promise<T> {
    return this.#tables[kind].use(key, signal, make, work);
  }

  hasKept(kind: KeptKind, key: string): boolean {
    return this.#tables[kind].has(key);
  }

  async keep(db: Duck, query: string): Promise<Kept> {
    const table = `${HIDDEN_PREFIX}kept${++this.#tablesNamed}`;
    return { table, rows: await db.run(`CREATE TABLE ${table} AS ${query}`) };
  }
}

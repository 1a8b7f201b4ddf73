import { z } from 'zod';
import { id } from './config/names.ts';
import { isNumberKind, type ResultColumn } from './result.ts';

/** What a grid shows. */
export const rowSource = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('table'), slug: id, table: id }),
  /** By the name that `viewer.open` gave it. */
  z.object({ kind: z.literal('file'), name: z.string() }),
  z.object({
    kind: z.literal('query'),
    sql: z.string(),
    params: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()])).optional(),
    /** A query's result is kept under this; another value runs it again. */
    run: z.string(),
  }),
]);

const column = z.string();

const filter = z.object({
  column,
  test: z.enum([
    'eq',
    'ne',
    'lt',
    'le',
    'gt',
    'ge',
    'between',
    'contains',
    'lacks',
    'starts',
    'ends',
    'null',
    'not_null',
  ]),
  /** As many as the test takes, each as exact text: `-12.50`, `2026-09-30`, `true`. */
  values: z.array(z.string()).max(2).default([]),
});

const groupKey = z.object({ column, unit: z.enum(['year', 'month', 'day']).optional() });

/** With no column it counts rows. */
const measure = z.object({
  aggregate: z.enum(['count', 'sum', 'avg', 'min', 'max']),
  column: column.optional(),
});

const grouping = z.object({
  by: z.array(groupKey),
  /** Each of its values becomes a column. */
  pivot: groupKey.optional(),
  measures: z.array(measure).min(1),
});

/** How a source is looked at. Filters and search apply before grouping, and the sort after it. */
export const view = z.object({
  filters: z.array(filter).default([]),
  search: z.string().default(''),
  grouping: grouping.optional(),
  sort: z.array(z.object({ column, descending: z.boolean() })).default([]),
});

export const EXPORT_FORMATS = ['csv', 'parquet', 'xlsx'] as const;

export type RowSource = z.infer<typeof rowSource>;
export type Filter = z.infer<typeof filter>;
export type GroupKey = z.infer<typeof groupKey>;
export type Measure = z.infer<typeof measure>;
export type Grouping = z.infer<typeof grouping>;
export type View = z.infer<typeof view>;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

const AGGREGATE_NAMES = { count: 'count', sum: 'sum', avg: 'average', min: 'least', max: 'greatest' };

export const keyName = (key: GroupKey) => (key.unit ? `${key.column} (${key.unit})` : key.column);

export const measureName = ({ aggregate, column: name }: Measure) =>
  name === undefined ? 'rows' : `${name} (${AGGREGATE_NAMES[aggregate]})`;

const LABEL_NAMES = /(?:^|[_ ])(?:id|key|code|number|no|line|year|quarter|month|week|day|zip)$/i;

/** A number that measures something, unlike a year or an id, which get no thousands marks and no total. */
export const isQuantity = ({ name, kind }: ResultColumn) =>
  isNumberKind(kind) && !(kind === 'integer' && LABEL_NAMES.test(name));

/** Balances follow one another, so their sum means nothing. */
export const hasTotal = (resultColumn: ResultColumn) =>
  isQuantity(resultColumn) && !/balance$/i.test(resultColumn.name);

import type { ColumnProfile, Totals } from '../../../../shared/api/viewer.ts';
import { isNumberKind, isTimeKind } from '../../../../shared/result.ts';
import { sameName } from '../../compile/data-type.ts';
import type { Duck } from '../../duck.ts';
import { exactText, slot } from '../selection.ts';
import { columnNamed } from './conditions.ts';
import type { Resolved } from './viewer.ts';

const TOP_VALUES = 10;
const HISTOGRAM_STEPS = 30;

export async function readTotals(db: Duck, { rowset, kept, adds }: Resolved): Promise<Totals> {
  const sums = rowset.columns.map(({ kind }, index) => {
    if (!adds[index]) return 'NULL';
    // Compensated, and cut to the digits that a double can vouch for, so that 0.1 + 0.2 shows as 0.3.
    if (kind === 'float') return `printf('%.15g', fsum(${slot(index)}))`;
    return `sum(${slot(index)})::VARCHAR`;
  });
  const currency = rowset.columns.findIndex(({ name }) => sameName(name, 'currency'));
  const mixed = currency < 0 ? 'false' : `coalesce(min(${slot(currency)}) <> max(${slot(currency)}), false)`;
  const [found] = await db.rows<Totals>(`
    SELECT count(*)::DOUBLE AS rows, [${sums.join(', ')}]::VARCHAR[] AS sums, ${mixed} AS "mixesCurrencies"
    FROM (${kept})`);
  const totals = found!;
  // Whole numbers are counts; anything else beside a currency is likely to be money.
  const isKept = (index: number) => !totals.mixesCurrencies || rowset.columns[index]!.kind === 'integer';
  return { ...totals, sums: totals.sums.map((sum, index) => (isKept(index) ? sum : null)) };
}

export async function readProfile(
  db: Duck,
  { rowset, kept }: Resolved,
  name: string,
): Promise<ColumnProfile> {
  const column = columnNamed(rowset.columns, name);
  const text = (value: string) => exactText(value, column);
  // The rows are scanned once; all else is read from the counts.
  const { table } = await db.keep(`SELECT ${column.value} AS value, count(*) AS n FROM (${kept}) GROUP BY 1`);
  const [[counts], top] = await Promise.all([
    db.rows<Omit<ColumnProfile, 'top' | 'histogram'>>(`
      SELECT coalesce(sum(n), 0)::DOUBLE AS rows, coalesce(sum(n) FILTER (value IS NULL), 0)::DOUBLE AS nulls,
        count(value)::DOUBLE AS "distinct", ${text('min(value)')} AS min, ${text('max(value)')} AS max
      FROM ${table}`),
    db.rows<ColumnProfile['top'][number]>(`
      SELECT ${text('value')} AS value, n::DOUBLE AS rows
      FROM (FROM ${table} WHERE value IS NOT NULL ORDER BY n DESC, value LIMIT ${TOP_VALUES})`),
  ]);
  const position = isTimeKind(column.kind) ? 'epoch(value)' : 'value::DOUBLE';
  const hasScale = (isNumberKind(column.kind) || isTimeKind(column.kind)) && counts!.distinct > 1;
  return { ...counts!, top, histogram: hasScale ? await readHistogram(db, table, position) : [] };
}

async function readHistogram(db: Duck, counts: string, position: string): Promise<number[]> {
  const steps = await db.rows<{ step: number; rows: number }>(`
    WITH points AS (SELECT ${position} AS x, n FROM ${counts} WHERE isfinite(${position})),
      ends AS (SELECT min(x) AS low, max(x) AS high FROM points)
    SELECT least(floor((x - low) / (high - low) * ${HISTOGRAM_STEPS}), ${HISTOGRAM_STEPS - 1}) AS step,
      sum(n)::DOUBLE AS rows
    FROM points, ends GROUP BY 1`);
  return Array.from(
    { length: HISTOGRAM_STEPS },
    (_, index) => steps.find(({ step }) => step === index)?.rows ?? 0,
  );
}

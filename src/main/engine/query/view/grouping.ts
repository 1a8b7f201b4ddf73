import { ProblemError } from '../../../../shared/problem.ts';
import { isNumberKind, isTimeKind, type ResultColumn } from '../../../../shared/result.ts';
import { type Grouping, type GroupKey, keyName, type Measure, measureName } from '../../../../shared/view.ts';
import { quoteName, quoteText } from '../../compile/quote.ts';
import type { Duck } from '../../duck.ts';
import type { Selection } from '../selection.ts';
import { columnNamed } from './conditions.ts';

const MOST_PIVOT_VALUES = 200;
const PERIODS = { year: '%Y', month: '%Y-%m', day: '%Y-%m-%d' };

interface Output {
  name: string;
  sql: string;
  /** Its groups add up to the whole, as sums and counts do and averages do not. */
  adds: boolean;
}

const unfit = (column: ResultColumn, message: string) =>
  new ProblemError({ code: 'grouping', message, column: column.name });

function keyOutput(columns: readonly ResultColumn[], key: GroupKey): Output {
  const { unit } = key;
  const column = columnNamed(columns, key.column);
  if (unit && !isTimeKind(column.kind)) throw unfit(column, `Only dates can be grouped by ${unit}.`);
  const sql = unit ? `strftime(date_trunc('${unit}', ${column.value}), '${PERIODS[unit]}')` : column.value;
  return { name: keyName(key), sql, adds: false };
}

function measureOutput(columns: readonly ResultColumn[], measure: Measure): Output {
  const { aggregate } = measure;
  const name = measureName(measure);
  if (measure.column === undefined) return { name, sql: 'count(*)', adds: true };
  const column = columnNamed(columns, measure.column);
  if ((aggregate === 'sum' || aggregate === 'avg') && !isNumberKind(column.kind)) {
    throw unfit(column, 'Only numbers have a sum or an average.');
  }
  return { name, sql: `${aggregate}(${column.value})`, adds: aggregate === 'sum' || aggregate === 'count' };
}

/** A query for the groups in the order of their keys, and which of its columns have a total. */
export async function groupedSql(db: Duck, rows: Selection, grouping: Grouping) {
  const keys = grouping.by.map((key) => keyOutput(rows.columns, key));
  const measures = grouping.measures.map((measure) => measureOutput(rows.columns, measure));
  const { from, values } = grouping.pivot
    ? await pivoted(db, rows, keys, measures, keyOutput(rows.columns, grouping.pivot))
    : { from: `(${rows.sql})`, values: [...keys, ...measures] };
  const positions = keys.map((_, index) => index + 1).join(', ');
  return {
    sql: `SELECT ${values.map(({ sql, name }) => `${sql} AS ${quoteName(name)}`).join(', ')} FROM ${from}
      ${positions && `GROUP BY ${positions} ORDER BY ${positions}`}`,
    adds: values.map(({ adds }) => adds),
  };
}

/** Aggregates once, for each cell and for each whole row, so that spreading the cells into columns reads few rows. */
async function pivoted(db: Duck, rows: Selection, keys: Output[], measures: Output[], pivot: Output) {
  const keyed = keys.map((key, index) => ({ ...key, sql: `k${index}` }));
  const rowKeys = keyed.map(({ sql }) => sql);
  const selected = [
    ...keys.map(({ sql }, index) => `${sql} AS k${index}`),
    ...measures.map(({ sql }, index) => `${sql} AS m${index}`),
  ];
  const { table } = await db.keep(`
    SELECT ${selected.join(', ')}, ${pivot.sql} AS spread, grouping(${pivot.sql}) = 1 AS whole FROM (${rows.sql})
    GROUP BY GROUPING SETS ((${[...rowKeys, 'spread'].join(', ')}), (${rowKeys.join(', ')}))`);
  const found = await db.rows<{ text: string | null }>(`
    SELECT spread::VARCHAR AS text FROM ${table} WHERE NOT whole
    GROUP BY spread ORDER BY spread LIMIT ${MOST_PIVOT_VALUES + 1}`);
  if (found.length > MOST_PIVOT_VALUES) {
    throw new ProblemError({
      code: 'limit',
      message: `"${pivot.name}" has more than ${MOST_PIVOT_VALUES} values, too many to become columns.`,
      hint: 'Filter the rows first, or group by it instead.',
    });
  }
  const headings = [
    ...found.map(({ text }) => ({
      name: text === null ? '(null)' : text || '(empty)',
      test: `NOT whole AND spread::VARCHAR ${text === null ? 'IS NULL' : `= ${quoteText(text)}`}`,
    })),
    { name: 'All', test: 'whole' },
  ];
  const cells = headings.flatMap(({ name, test }) =>
    measures.map((measure, index) => ({
      name: measures.length > 1 ? `${name} · ${measure.name}` : name,
      sql: `any_value(m${index}) FILTER (${test})`,
      adds: measure.adds,
    })),
  );
  return { from: table, values: [...keyed, ...cells] };
}

import { ProblemError } from '../../../../shared/problem.ts';
import {
  type Column,
  type DataType,
  findColumn,
  isFloat,
  isNumeric,
  sameType,
  sqlType,
  STRING,
  scaleOf,
} from '../../compile/data-type.ts';
import type { Expr } from '../../compile/expr.ts';
import { quoteColumn } from '../../compile/quote.ts';
import { sparkCast } from '../../compile/spark/cast.ts';
import { commonType } from '../../compile/spark/coerce.ts';
import { sparkTypeName } from '../../compile/spark/type-names.ts';
import type { Duck } from '../../duck.ts';
import { plainText } from '../../imports/transforms.ts';

/** A column that is nothing but nulls is stored as text. */
export const storable = (column: Column): Column =>
  column.type.kind === 'null' ? { ...column, type: STRING } : column;

/** The type that holds the values of both. Text does where no other can, or where a decimal would be rounded. */
function widened(a: DataType, b: DataType): DataType {
  const common = a.kind === 'string' || b.kind === 'string' ? STRING : (commonType([a, b]) ?? STRING);
  return common.kind === 'decimal' && common.scale < Math.max(scaleOf(a), scaleOf(b)) ? STRING : common;
}

/** A number that becomes text is spelled as it came, so 2 does not turn into "2.0". */
export const widenedValue = (value: Expr, type: DataType) =>
  type.kind === 'string' && isNumeric(value.type) ? plainText(value) : sparkCast(value, type);

/** The columns of both lists by name, each in a type that holds both. */
export const widenedColumns = (first: readonly Column[], second: readonly Column[]): Column[] => [
  ...first.map(({ name, type }) => ({ name, type: widened(type, findColumn(second, name)?.type ?? type) })),
  ...second.filter(({ name }) => !findColumn(first, name)),
];

/** Makes text of each float column that would round a whole number or a decimal among some rows. */
export async function withoutRounding(
  db: Duck,
  columns: readonly Column[],
  sides: { columns: readonly Column[]; sql: string }[],
): Promise<Column[]> {
  const rounds = async ({ name }: Column) => {
    for (const side of sides) {
      const type = findColumn(side.columns, name)?.type;
      if (!type || !isNumeric(type) || isFloat(type)) continue;
      const value = quoteColumn(name);
      const back = `TRY_CAST(${value}::DOUBLE::VARCHAR AS ${sqlType(type)})`;
      if ((await db.run(`SELECT count(*) FROM (${side.sql}) WHERE ${back} IS DISTINCT FROM ${value}`)) > 0)
        return true;
    }
    return false;
  };
  const kept: Column[] = [];
  for (const one of columns)
    kept.push(isFloat(one.type) && (await rounds(one)) ? { ...one, type: STRING } : one);
  return kept;
}

/** A stored table's columns once it takes rows with these: new ones are added at the end. */
export function grownColumns(
  table: string,
  stored: readonly Column[],
  incoming: readonly Column[],
  widen: boolean,
): Column[] {
  const kept = stored.map((old) => {
    const type = findColumn(incoming, old.name)?.type ?? old.type;
    if (type.kind === 'null' || sameType(type, old.type)) return old;
    if (widen) return { ...old, type: widened(old.type, type) };
    throw new ProblemError({
      code: 'type-changed',
      message: `The column "${old.name}" of ${table} is ${sparkTypeName(old.type)}, but the new rows give ${sparkTypeName(type)}.`,
      hint: 'Cast it back with `coerce_types`, or write a new column or table. A table that is overwritten whole takes new types in a full rebuild.',
      column: old.name,
    });
  });
  return [...kept, ...incoming.filter(({ name }) => !findColumn(stored, name)).map(storable)];
}

/** Whether a column of one type can take every value of another. */
export function holdsAll(type: DataType | undefined, other: DataType): boolean {
  if (!type) return false;
  const common =
    type.kind === 'string' ? STRING : other.kind === 'string' ? other : commonType([type, other]);
  return common !== undefined && sameType(common, type);
}

/** No stored row could match a key that the table lacks, so a merge would add every row a second time. */
export function checkKeysStored(table: string, stored: readonly Column[], keys: readonly string[]): void {
  const column = keys.find((key) => !findColumn(stored, key));
  if (column === undefined) return;
  throw new ProblemError({
    code: 'merge-key-changed',
    message: `The rows of ${table} have no column "${column}", so it cannot be a merge key yet.`,
    hint: 'Run once with the new column and the former keys or write mode, and then make it a key.',
    column,
  });
}

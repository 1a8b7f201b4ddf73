import { tmpdir } from 'node:os';
import { sqlType, STRING } from '../../src/main/engine/compile/data-type.ts';
import { emitSelect } from '../../src/main/engine/compile/emit-expr.ts';
import { column, type Expr, ORIGIN } from '../../src/main/engine/compile/expr.ts';
import { sparkCast } from '../../src/main/engine/compile/spark/cast.ts';
import { compileSpark } from '../../src/main/engine/compile/spark/compile.ts';
import { parseSparkType, sparkTypeName } from '../../src/main/engine/compile/spark/type-names.ts';
import { Duck, openInstance } from '../../src/main/engine/duck.ts';
import { quoteName, quoteText } from '../../src/main/engine/compile/quote.ts';
import fixture from '../fixtures/spark/expressions.json' with { type: 'json' };

export const columns = fixture.input.columns.map(({ name, type }) => ({ name, type: parseSparkType(type) }));

export const compile = (text: string) => compileSpark(text, { columns });

export const db = new Duck(await openInstance(tmpdir()), new AbortController().signal);

const selects = fixture.input.rows.map((row, line) => {
  const cells = columns.map(
    ({ name, type }, index) =>
      `${row[index] === null ? 'NULL' : quoteText(String(row[index]))}::${sqlType(type)} AS ${quoteName(name)}`,
  );
  return `SELECT ${cells.join(', ')}, ${line + 1}::BIGINT AS ${ORIGIN.name}`;
});
export const { table } = await db.keep(selects.join(' UNION ALL '));

/** An expression's values over the fixture's rows, and the type that DuckDB gave them. */
export async function valuesOf(expr: Expr) {
  const select = emitSelect(
    [
      { name: 'value', expr },
      { name: 'line', expr: column(ORIGIN) },
    ],
    table,
  );
  return db.use(async (connection) => {
    const result = await connection.runAndReadAll(`${select} ORDER BY line`);
    return { values: result.getRowsJson().map(([value]) => value), stored: String(result.columnType(0)) };
  });
}

/** Its type and its values cast to string, which is how Spark's further answers are kept. */
export async function answerOf(text: string) {
  const expr = compile(text);
  const { stored } = await valuesOf(expr);
  const declared = sqlType(expr.type);
  if (stored.replaceAll('"', '') !== declared.replaceAll('"', ''))
    throw new TypeError(`${stored} is not ${declared}`);
  return { type: sparkTypeName(expr.type), values: (await valuesOf(sparkCast(expr, STRING))).values };
}

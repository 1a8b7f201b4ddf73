import { configError } from '../config-problem.ts';
import { type Column, type DataType, findColumn, isNumeric, isTemporal, STRING } from '../data-type.ts';
import { column, literal } from '../expr.ts';
import { project, type Relation, union } from '../plan.ts';
import { sparkCast } from '../spark/cast.ts';
import { commonType } from '../spark/coerce.ts';
import { sparkTypeName } from '../spark/type-names.ts';

/** The type that holds the values of all. Unlike in an expression, text and numbers meet as text. */
function typeForAll(name: string, types: DataType[]): DataType {
  const simple = (type: DataType) =>
    isNumeric(type) || isTemporal(type) || ['string', 'bool', 'null'].includes(type.kind);
  const type =
    types.some(({ kind }) => kind === 'string') && types.every(simple) ? STRING : commonType(types);
  if (type) return type;
  throw configError(
    'type',
    `The column "${name}" is ${[...new Set(types.map(sparkTypeName))].join(' in one place and ')} in another.`,
  );
}

/** All columns of some lists, by name, in the order in which they first appear. */
export function columnsOfAll(lists: readonly (readonly Column[])[]): Column[] {
  return [...Map.groupBy(lists.flat(), ({ name }) => name.toLowerCase()).values()].map((same) => ({
    name: same[0]!.name,
    type: typeForAll(
      same[0]!.name,
      same.map(({ type }) => type),
    ),
  }));
}

/** The relation with exactly these columns: cast where it has them, null where it does not. */
export const conformed = (input: Relation, columns: readonly Column[], cast = sparkCast) =>
  project(
    input,
    columns.map(({ name, type }) => {
      const own = findColumn(input.columns, name);
      return { name, expr: own ? cast(column(own), type) : literal(type, null) };
    }),
  );

/** Stacks relations by column name, one after the other. */
export function stack(inputs: Relation[]): Relation {
  if (inputs.length === 1) return inputs[0]!;
  const columns = columnsOfAll(inputs.map((input) => input.columns));
  return union(inputs.map((input) => conformed(input, columns)));
}

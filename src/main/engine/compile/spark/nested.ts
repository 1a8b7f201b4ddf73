import { arrayOf, type Column, type DataType, sameName, sqlType } from '../data-type.ts';
import { call, type Expr, holes, type NamedExpr } from '../expr.ts';
import { refuse } from './refusal.ts';

export const fieldsOf = (type: DataType): Column[] => (type.kind === 'struct' ? type.fields : []);

export const fieldOf = (struct: Expr, index: number) =>
  call(fieldsOf(struct.type)[index]!.type, `struct_extract_at(#0, ${index + 1})`, struct);

/** A name is part of a type, and so of templates, where "#" starts a hole. */
export function checkFieldName(name: string, earlier: readonly string[]): void {
  if (
    name === '' ||
    name.includes('#') ||
    name.includes('\0') ||
    earlier.some((other) => sameName(other, name))
  ) {
    refuse(`A field cannot be named "${name}": names must differ, and cannot be empty or hold "#".`);
  }
}

export function structOf(fields: readonly NamedExpr[]): Expr {
  const names = fields.map(({ name }) => name);
  names.forEach((name, index) => checkFieldName(name, names.slice(0, index)));
  const type: DataType = {
    kind: 'struct',
    fields: fields.map(({ name, expr }) => ({ name, type: expr.type })),
  };
  return call(type, `CAST(row(${holes(fields)}) AS ${sqlType(type)})`, ...fields.map(({ expr }) => expr));
}

export const entryOf = (key: Expr, value: Expr) =>
  structOf([
    { name: 'key', expr: key },
    { name: 'value', expr: value },
  ]);

export function mapTypes({ type }: Expr): { key: DataType; value: DataType } {
  return type.kind === 'map' ? type : { key: type, value: type };
}

export function entriesOf(map: Expr): Expr {
  const { key, value } = mapTypes(map);
  const fields = [
    { name: 'key', type: key },
    { name: 'value', type: value },
  ];
  return call(arrayOf({ kind: 'struct', fields }), 'map_entries(#0)', map);
}

/** DuckDB refuses a null or repeated key, as Spark does. */
export function mapOf(entries: Expr): Expr {
  const [key, value] = entries.type.kind === 'array' ? fieldsOf(entries.type.element) : [];
  if (!key || !value) refuse('A map needs entries of a key and a value.');
  const type: DataType = { kind: 'map', key: key.type, value: value.type };
  return { kind: 'call', type, template: 'map_from_entries(#0)', args: [entries], raises: true };
}

import { arrayOf, type DataType, INT32, isFloat, isNumeric, STRING } from '../../data-type.ts';
import { call, coalesce, type Expr, holes, text, when } from '../../expr.ts';
import { mapList, sharing } from '../binding.ts';
import { sparkCast } from '../cast.ts';
import { holds, strict } from '../guards.ts';
import { entriesOf, entryOf, fieldOf, mapOf, structOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { quoteJson } from '../scalar/json-values.ts';
import { constant, fn, type FunctionTable } from '../signature.ts';
import { parseSchema, sparkTypeName } from '../type-names.ts';
import { formatTimestamp } from './date-formats.ts';

const isNested = ({ kind }: DataType) => ['array', 'map', 'struct'].includes(kind);
const joined = (list: Expr, open: string, close: string) =>
  call(STRING, `'${open}' || array_to_string(#0, ',') || '${close}'`, list);
const orNull = (value: Expr) => coalesce(toJson(value), text('null'));

function toJson(value: Expr): Expr {
  const { type } = value;
  if (type.kind === 'array') return joined(mapList(value, orNull), '[', ']');
  if (type.kind === 'map') {
    const entry = (pair: Expr) =>
      call(STRING, "#0 || ':' || #1", toJson(sparkCast(fieldOf(pair, 0), STRING)), orNull(fieldOf(pair, 1)));
    return joined(mapList(entriesOf(value), entry), '{', '}');
  }
  if (type.kind === 'struct') {
    const fields = type.fields.map(({ name }, index) =>
      call(STRING, '#0 || #1', text(`${quoteJson(name)}:`), toJson(fieldOf(value, index))),
    );
    return strict([value], call(STRING, `'{' || concat_ws(',', ${holes(fields)}) || '}'`, ...fields));
  }
  if (type.kind === 'binary') return call(STRING, `'"' || base64(#0) || '"'`, value);
  const written =
    type.kind === 'timestamp'
      ? formatTimestamp(value, text("yyyy-MM-dd'T'HH:mm:ss.SSSXXX"))
      : sparkCast(value, STRING);
  const quoted = call(STRING, 'CAST(to_json(#0) AS VARCHAR)', written);
  if (isFloat(type)) return when(holds('isfinite(#0)', value), written, quoted);
  return isNumeric(type) || type.kind === 'bool' ? written : strict([written], quoted);
}

/** The shape in which a value crosses as JSON: texts, and lists of entries for maps. */
function carried(type: DataType): DataType {
  if (type.kind === 'array') return arrayOf(carried(type.element));
  if (type.kind === 'map')
    return arrayOf({
      kind: 'struct',
      fields: [
        { name: 'key', type: STRING },
        { name: 'value', type: carried(type.value) },
      ],
    });
  return type.kind === 'struct'
    ? { kind: 'struct', fields: type.fields.map(({ name, type: own }) => ({ name, type: carried(own) })) }
    : STRING;
}

function restored(value: Expr, type: DataType): Expr {
  if (type.kind === 'array') return mapList(value, (element) => restored(element, type.element));
  if (type.kind === 'map')
    return mapOf(
      mapList(value, (entry) => entryOf(fieldOf(entry, 0), restored(fieldOf(entry, 1), type.value))),
    );
  if (type.kind !== 'struct') return sparkCast(value, type, 'try');
  return strict(
    [value],
    structOf(
      type.fields.map((field, index) => ({
        name: field.name,
        expr: restored(fieldOf(value, index), field.type),
      })),
    ),
  );
}

function fromJson(value: Expr, schema: Expr): Expr {
  const type = parseSchema(constant(schema, 'schema'));
  if (!isNested(type) || /[<:,](binary|interval|void)\b|map<(?!string)/.test(sparkTypeName(type)))
    refuse(`from_json() cannot read ${sparkTypeName(type)}.`);
  return sharing([scalarCall(carried(type), 'jsonToSchema', value, schema)], (read) => restored(read, type));
}

export const JSON_FUNCTIONS: FunctionTable = {
  get_json_object: fn('string string', (value, path) => scalarCall(STRING, 'jsonAtPath', value, path)),
  json_array_length: fn('string', (value) => scalarCall(INT32, 'jsonArrayLength', value)),
  json_object_keys: fn('string', (value) => scalarCall(arrayOf(STRING), 'jsonKeys', value)),
  from_json: fn('string string', fromJson),
  to_json: fn('any', (value) =>
    isNested(value.type) ? toJson(value) : refuse('to_json() takes a struct, an array or a map.'),
  ),
};

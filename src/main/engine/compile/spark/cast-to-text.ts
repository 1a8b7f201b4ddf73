import { type DataType, STRING } from '../data-type.ts';
import { call, coalesce, type Expr, holes, literal, text, when } from '../expr.ts';
import { mapList } from './binding.ts';
import { holds, strict } from './guards.ts';
import { countsMonths, INTERVAL_UNITS, intervalLength, UNIT_SIZES, unitsOf } from './interval-types.ts';
import { entriesOf, fieldOf } from './nested.ts';
import { scalarCall } from './scalar-call.ts';

const FIELD_SEPARATORS = { year: '', month: '-', day: '', hour: ' ', minute: ':', second: ':' };

const part = (value: Expr) => coalesce(writeText(value), text('null'));

const joined = (parts: Expr, open: string, close: string) =>
  call(STRING, `'${open}' || array_to_string(#0, ', ') || '${close}'`, parts);

function intervalText(value: Expr): Expr {
  const [from, to] = unitsOf(value.type);
  const units = INTERVAL_UNITS.slice(INTERVAL_UNITS.indexOf(from), INTERVAL_UNITS.indexOf(to) + 1);
  const fields = units.map((unit, index) => {
    const rest = index === 0 ? 'abs(#0)' : `abs(#0) % ${UNIT_SIZES[units[index - 1]!]}`;
    const format = countsMonths(unit) || unit === 'day' ? '%d' : '%02d';
    return `printf('${index === 0 ? '' : FIELD_SEPARATORS[unit]}${format}', ${rest} // ${UNIT_SIZES[unit]})`;
  });
  if (to === 'second') fields.push("rtrim(rtrim(printf('.%06d', abs(#0) % 1000000), '0'), '.')");
  const name = [...new Set([from, to])].join(' to ').toUpperCase();
  return call(
    STRING,
    `'INTERVAL ''' || if(#0 < 0, '-', '') || ${fields.join(' || ')} || ''' ${name}'`,
    intervalLength(value),
  );
}

/** A value as Spark's cast to string writes it. */
export function writeText(value: Expr): Expr {
  const type: DataType = value.type;
  const native = call(STRING, 'CAST(#0 AS VARCHAR)', value);
  const rarely = (usual: string, exact: Expr) => when(holds(`NOT (${usual})`, value), exact, native);
  switch (type.kind) {
    case 'string':
      return value;
    case 'null':
      return literal(STRING, null);
    case 'binary':
      return scalarCall(STRING, 'decodeBytes', value, 'utf-8');
    case 'float32':
    case 'float64':
      return rarely('abs(#0) BETWEEN 0.001 AND 9999999 OR #0 = 0', scalarCall(STRING, 'doubleToText', value));
    case 'decimal':
      return type.precision > type.scale ? native : call(STRING, "replace(#0, '.', '0.')", native);
    case 'date':
    case 'timestamp': {
      const exact = scalarCall(STRING, 'timestampToText', value);
      const usual = "#0 BETWEEN DATE '0001-01-01' AND DATE '9999-12-31'";
      return rarely(usual, type.kind === 'date' ? call(STRING, "split_part(#0, ' ', 1)", exact) : exact);
    }
    case 'interval':
      return intervalText(value);
    case 'array':
      return joined(mapList(value, part), '[', ']');
    case 'map': {
      const entry = (pair: Expr) =>
        call(STRING, "#0 || ' -> ' || #1", part(fieldOf(pair, 0)), part(fieldOf(pair, 1)));
      return joined(mapList(entriesOf(value), entry), '{', '}');
    }
    case 'struct': {
      const parts = type.fields.map((_, index) => part(fieldOf(value, index)));
      return strict([value], call(STRING, `'{' || ${holes(parts, " || ', ' || ")} || '}'`, ...parts));
    }
    default:
      return native;
  }
}

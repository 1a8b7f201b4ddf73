import { decimal, isFloat, isNumeric, isTemporal, STRING, TIMESTAMP } from '../../data-type.ts';
import { call, type Expr } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { type Mode, orFail } from '../guards.ts';
import { MAX_PRECISION } from '../number-types.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { DECIMAL_FORMAT, NUMBER_FORMAT } from '../scalar/number-formats.ts';
import { castArgument, constant, fn, type FunctionTable, withTry } from '../signature.ts';
import { formatTimestamp } from './date-formats.ts';

function formatNumber(value: Expr, format: Expr): Expr {
  const written = sparkCast(value, STRING);
  if (isNumeric(format.type)) {
    const places = call(
      STRING,
      "CASE WHEN #0 >= 0 THEN 'places ' || least(#0, 340) END",
      castArgument(format, 'int'),
    );
    return scalarCall(STRING, 'formatNumber', written, value.type.kind, places);
  }
  const pattern = constant(format, 'format');
  if (!DECIMAL_FORMAT.test(pattern) || !/[#0]|^$/.test(pattern))
    refuse(`The number format "${pattern}" is not supported.`);
  return scalarCall(STRING, 'formatNumber', written, value.type.kind, pattern);
}

function numberFormat(format: Expr) {
  const pattern = constant(format, 'format').toUpperCase();
  const [, , , whole = '', , fraction = ''] = NUMBER_FORMAT.exec(pattern) ?? [];
  const precision = whole.replaceAll(/\D/g, '').length + fraction.length;
  if (precision === 0 || precision > MAX_PRECISION)
    refuse(`The number format "${pattern}" is not supported.`);
  return { pattern, type: decimal(precision, fraction.length) };
}

function toNumber(mode: Mode, value: Expr, format: Expr): Expr {
  const { pattern, type } = numberFormat(format);
  return orFail(
    scalarCall(type, 'toNumber', value, pattern),
    [value],
    `does not match the number format "${pattern}"`,
    mode,
  );
}

function toChar(value: Expr, format: Expr): Expr {
  if (isTemporal(value.type)) return formatTimestamp(sparkCast(value, TIMESTAMP), format);
  if (!isNumeric(value.type)) refuse('to_char() takes a number, a date or a timestamp.');
  const exact = isFloat(value.type)
    ? sparkCast(value, value.type.kind === 'float32' ? decimal(14, 7) : decimal(30, 15))
    : value;
  return scalarCall(STRING, 'numberToText', exact, numberFormat(format).pattern);
}

export const NUMBER_FORMATS: FunctionTable = {
  format_number: fn('number any', formatNumber),
  ...withTry('to_number', 'string string', toNumber),
  'to_char, to_varchar': fn('any string', toChar),
};

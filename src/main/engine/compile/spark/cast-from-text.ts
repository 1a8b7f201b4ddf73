import { type DataType, isFloat, isInteger, STRING } from '../data-type.ts';
import { call, coalesce, type Expr, literal, when, tryCast } from '../expr.ts';
import { holds } from './guards.ts';
import { refuse } from './refusal.ts';
import { scalarCall } from './scalar-call.ts';
import { textToDate, textToTimestamp, timestampToText } from './scalar/date-text.ts';

const PADDING = '[\\x00-\\x20\\x7f]*';
const PLAIN_TIMESTAMP = '[1-9]\\d{3}-\\d\\d-\\d\\d([ T]([01]\\d|2[0-3]):[0-5]\\d:[0-5]\\d(\\.\\d{1,6})?Z?)?';

const zonesOf = (type: DataType) => (type.kind === 'timestamp' && type.zoneless ? 'ignored' : 'applied');

/** The date or timestamp that `written` is, if it is one. */
export function temporalLiteral(written: string, type: DataType): Expr | undefined {
  if (/^\s*(now|today|tomorrow|yesterday)\s*$/i.test(written)) {
    refuse(`"${written}" is not supported as a ${type.kind}.`, 'Use current_date() or current_timestamp().');
  }
  const parse = type.kind === 'date' ? textToDate : textToTimestamp;
  const micros = /^\s*epoch\s*$/i.test(written) ? '0' : parse(written, zonesOf(type));
  return micros === undefined ? undefined : literal(type, timestampToText(micros).replace(/^\+/, ''));
}

const unpadded = (value: Expr, core: string) =>
  call(STRING, `regexp_extract(#0, '^${PADDING}(${core})${PADDING}$', 1)`, value);

/**
 * Reads text as Spark's cast does, giving null where that fails; undefined if there is no such cast. DuckDB's own
 * cast takes more spellings than Spark's, so it is trusted only for the plain ones, which are nearly all.
 */
export function readText(value: Expr, to: DataType): Expr | undefined {
  const native = tryCast(value, to);
  const printsBack = holds('CAST(#0 AS VARCHAR) = #1', native, value);
  const plainOr = (plain: Expr, exact: Expr) =>
    coalesce(when(plain, native), when(holds('#0 IS NOT NULL', value), exact));
  if (isInteger(to)) return when(printsBack, native, tryCast(unpadded(value, '[+-]?\\d+'), to));
  if (isFloat(to)) {
    return plainOr(
      holds("isfinite(#1) AND NOT contains(#0, '_') AND NOT contains(#0, '+')", value, native),
      scalarCall(to, 'textToDouble', value),
    );
  }
  switch (to.kind) {
    case 'decimal': {
      const plain = holds("#0 OR regexp_full_match(#1, '-?\\d{1,18}(\\.\\d{1,18})?')", printsBack, value);
      return plainOr(plain, scalarCall(to, 'textToDecimal', value, to.scale));
    }
    case 'bool':
      return tryCast(unpadded(value, '(?i:t|true|y|yes|1|f|false|n|no|0)'), to);
    case 'date':
      return plainOr(holds('strlen(#0) = 10 AND #1', value, printsBack), scalarCall(to, 'textToDate', value));
    case 'timestamp':
      return plainOr(
        holds(
          `CASE WHEN strlen(#0) = 19 AND #1 THEN true ELSE regexp_full_match(#0, '${PLAIN_TIMESTAMP}') END`,
          value,
          printsBack,
        ),
        scalarCall(to, 'textToTimestamp', value, zonesOf(to)),
      );
    case 'binary':
      return call(to, 'encode(#0)', value);
    default:
      return undefined;
  }
}

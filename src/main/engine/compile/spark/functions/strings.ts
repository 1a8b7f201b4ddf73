import { arrayOf, BOOL, INT32, sqlType, STRING } from '../../data-type.ts';
import { call, coalesce, type Expr, holes, literal, text, when } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { unify } from '../coerce.ts';
import { failIf, holds, orFail, strict } from '../guards.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import type { ScalarName } from '../scalar/table.ts';
import { castArgument, fn, type FunctionTable, int, lazy, literalValue, sql } from '../signature.ts';

const asString = (value: Expr) => castArgument(value, 'string');

/** Spark counts these in bytes when given bytes, which is not supported. */
function textOnly(value: Expr): Expr {
  return value.type.kind === 'binary'
    ? refuse('This function is not supported on binary values.')
    : asString(value);
}

/** DuckDB maps one letter to one, but "ß" becomes "SS". */
const changeCase = (name: 'upper' | 'lower') =>
  fn('string', (value) => {
    const special = `strlen(#0) <> length(#0) AND regexp_matches(#0, '[ßİıŉǰ\\x{250}-\\x{3ff}\\x{530}-\\x{10ffff}]')`;
    return when(holds(special, value), scalarCall(STRING, name, value), call(STRING, `${name}(#0)`, value));
  });

function substring(value: Expr, from: Expr, count = int(2 ** 31 - 1)): Expr {
  if (Number(literalValue(from)) > 0 && Number(literalValue(count)) >= 0)
    return call(STRING, 'substring(#0, #1, #2)', value, from, count);
  const start = call(
    INT32,
    'CASE WHEN #1 > 0 THEN #1::BIGINT - 1 WHEN #1 < 0 THEN length(#0) + #1 ELSE 0 END',
    value,
    from,
  );
  return strict(
    [from, count],
    call(STRING, 'substring(#0, greatest(#1, 0) + 1, greatest(least(#1, 0) + #2, 0))', value, start, count),
  );
}

const trim = (name: string) =>
  lazy('string string?', (first, value?: Expr) =>
    call(STRING, `${name}(#0, #1)`, value ?? first, value ? first : text(' ')),
  );

const pad = (name: string) =>
  fn('any int string?', (value, size, fill = text(' ')) =>
    strict(
      [size],
      call(
        STRING,
        `CASE WHEN #2 = '' THEN left(#0, greatest(#1, 0)) ELSE ${name}(#0, greatest(#1, 0), #2) END`,
        textOnly(value),
        size,
        fill,
      ),
    ),
  );

function locate(needle: Expr, value: Expr, from = int(1)): Expr {
  if (literalValue(from) === '1') return call(INT32, 'CAST(instr(#0, #1) AS INTEGER)', value, needle);
  const found = call(
    INT32,
    "CASE WHEN #2 < 1 THEN 0 WHEN #1 = '' THEN 1 ELSE coalesce(nullif(instr(substring(#0, #2), #1), 0) + #2 - 1, 0) END",
    value,
    needle,
    from,
  );
  return when(
    holds('#0 IS NULL', from),
    int(0),
    strict([value, needle], call(INT32, 'CAST(#0 AS INTEGER)', found)),
  );
}

function concat(...args: Expr[]): Expr {
  if (args.length === 0) return text('');
  if (args.some(({ type }) => type.kind === 'array')) {
    const lists = unify(args);
    return strict(lists, call(lists[0]!.type, `list_concat(${holes(lists)})`, ...lists));
  }
  const parts = args.every(({ type }) => type.kind === 'binary') ? args : args.map(asString);
  // The cast keeps the type when DuckDB sees that a part is null.
  return call(parts[0]!.type, `CAST(${holes(parts, ' || ')} AS ${sqlType(parts[0]!.type)})`, ...parts);
}

function concatWith(separator: Expr, ...args: Expr[]): Expr {
  const parts = args.map((arg) =>
    arg.type.kind === 'array'
      ? call(
          STRING,
          "list_aggr(list_transform(#0, lambda x: #1 || x), 'string_agg', '')",
          sparkCast(arg, arrayOf(STRING)),
          separator,
        )
      : asString(arg),
  );
  if (args.every(({ type }) => type.kind !== 'array'))
    return call(STRING, `concat_ws(#0, ${holes(parts, ', ', 1) || 'NULL'})`, separator, ...parts);
  const led = parts.map((part, index) =>
    args[index]!.type.kind === 'array' ? part : call(STRING, '#0 || #1', separator, part),
  );
  return call(STRING, `substring(concat(${holes(led, ', ', 1)}), length(#0) + 1)`, separator, ...led);
}

const measure = (ofText: string, perByte: number) =>
  lazy('any', (value) =>
    value.type.kind === 'binary'
      ? call(INT32, `CAST(octet_length(#0) * ${perByte} AS INTEGER)`, value)
      : call(INT32, `CAST(${ofText} AS INTEGER)`, asString(value)),
  );

const scalar = (signature: string, name: ScalarName, type = STRING) =>
  fn(signature, (...args) => scalarCall(type, name, ...args));

export const STRINGS: FunctionTable = {
  'upper, ucase': changeCase('upper'),
  'lower, lcase': changeCase('lower'),
  initcap: scalar('string', 'initcap'),
  'length, len, char_length, character_length': measure('length(#0)', 1),
  octet_length: measure('strlen(#0)', 1),
  bit_length: measure('strlen(#0) * 8', 8),
  'concat, ||': fn('any*', concat),
  concat_ws: fn('string any*', concatWith),
  'substring, substr': fn('any int int?', (value, from, count?: Expr) =>
    substring(textOnly(value), from, count),
  ),
  left: fn('any int', (value, count) => substring(textOnly(value), int(1), count)),
  right: sql('string int', STRING, 'right(#0, if(#1 < 0, 0, #1))'),
  trim: trim('trim'),
  ltrim: trim('ltrim'),
  rtrim: trim('rtrim'),
  btrim: lazy('string string?', (value, cut = text(' ')) => call(STRING, 'trim(#0, #1)', value, cut)),
  lpad: pad('lpad'),
  rpad: pad('rpad'),
  replace: lazy('string string string?', (value, from, to = text('')) =>
    call(STRING, 'replace(#0, #1, #2)', value, from, to),
  ),
  translate: sql('string string string', STRING, 'translate(#0, #1, #2)'),
  overlay: fn('any string int int?', (whole, part, from, count = int(-1)) => {
    const value = textOnly(whole);
    const after = call(INT32, '#0 + if(#1 < 0, length(#2), #1)', from, count, part);
    return concat(substring(value, int(1), call(INT32, '#0 - 1', from)), part, substring(value, after));
  }),
  reverse: fn('any', (value) =>
    value.type.kind === 'array'
      ? call(value.type, 'list_reverse(#0)', value)
      : call(STRING, "array_to_string(list_reverse(string_split(#0, '')), '')", asString(value)),
  ),
  repeat: sql('string int', STRING, 'repeat(#0, #1)'),
  space: sql('int', STRING, "repeat(' ', #0)"),
  ascii: sql('string', INT32, 'ascii(#0)'),
  'chr, char': sql('bigint', STRING, "CASE WHEN #0 < 0 THEN '' ELSE chr(CAST(#0 & 255 AS INTEGER)) END"),
  instr: fn('string string', (value, needle) => locate(needle, value)),
  'locate, position': fn('string string int?', locate),
  contains: sql('string string', BOOL, 'contains(#0, #1)'),
  startswith: sql('string string', BOOL, 'starts_with(#0, #1)'),
  endswith: sql('string string', BOOL, 'ends_with(#0, #1)'),
  split_part: fn('string string int', (value, separator, index) => {
    const part = call(
      STRING,
      "coalesce(if(#1 = '', [#0], string_split(#0, #1))[#2], '')",
      value,
      separator,
      index,
    );
    return strict(
      [value, separator, index],
      failIf(holds('#0 = 0', index), index, 'is no index: parts count from 1', part),
    );
  }),
  substring_index: scalar('string string int', 'substringIndex'),
  find_in_set: fn('string string', (value, set) =>
    strict([value, set], call(INT32, "coalesce(list_position(string_split(#1, ','), #0), 0)", value, set)),
  ),
  elt: fn('int string string*', (index, ...values) => {
    const picked = call(STRING, `[${holes(values, ', ', 1)}][#0]`, index, ...values);
    return failIf(
      holds(`#0 NOT BETWEEN 1 AND ${values.length}`, index),
      index,
      'is not the index of an argument',
      picked,
    );
  }),
  levenshtein: fn('string string int?', (a, b, most?: Expr) => {
    const distance = scalarCall(INT32, 'levenshtein', a, b);
    return most
      ? call(INT32, 'CASE WHEN #0 > #1 THEN -1 WHEN #0 <= #1 THEN #0 END', distance, most)
      : distance;
  }),
  soundex: scalar('string', 'soundex'),
  luhn_check: scalar('string', 'luhnCheck', BOOL),
  mask: fn(
    'string string? string? string? string?',
    (value, upper = text('X'), lower = text('x'), digit = text('n'), other = literal(STRING, null)) => {
      const marks = [upper, lower, digit, other];
      if (marks.some((mark) => mark.kind !== 'literal' || (mark.value ?? ' ').length !== 1))
        refuse('Each mask must be one constant character, or NULL.');
      return scalarCall(STRING, 'mask', value, ...marks.map((mark) => coalesce(mark, text(''))));
    },
  ),
  'format_string, printf': fn('string any*', (format, ...values) => {
    const tagged = values.flatMap((value) => {
      if (!/^(string|null|bool|int|float|decimal)/.test(value.type.kind))
        refuse('format_string() takes text, numbers and booleans.', 'Cast the value to a string.');
      return [
        when(holds('#0 IS NULL', value), text('null'), text(value.type.kind)),
        coalesce(sparkCast(value, STRING), text('null')),
      ];
    });
    return orFail(
      scalarCall(STRING, 'formatString', format, ...tagged),
      [format],
      'is a format that does not suit its arguments',
    );
  }),
};

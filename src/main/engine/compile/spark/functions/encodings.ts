import { BINARY, BOOL, INT64, isNumeric, STRING } from '../../data-type.ts';
import { call, type Expr, literal, text } from '../../expr.ts';
import { sparkCast } from '../cast.ts';
import { compare } from '../coerce.ts';
import { failIf, holds, type Mode, orFail } from '../guards.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { castArgument, constant, fn, type FunctionTable, sql, withTry } from '../signature.ts';
import { caseWhen } from './conditionals.ts';

const CHARSETS = ['us-ascii', 'iso-8859-1', 'utf-8', 'utf-16', 'utf-16be', 'utf-16le'];
const BASE64 = '([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}(==)?|[A-Za-z0-9+/]{3}=?)?';

function charsetOf(name: Expr): string {
  const charset = constant(name, 'charset').toLowerCase();
  return CHARSETS.includes(charset)
    ? charset
    : refuse(`The charset "${charset}" is not supported.`, `Choose from: ${CHARSETS.join(', ')}.`);
}

const unhex = (digits: Expr) =>
  call(BINARY, "unhex(CASE WHEN regexp_full_match(#0, '[0-9a-fA-F]*') THEN #0 END)", digits);

/** With two arguments it reads bytes as text; with more it looks a value up in pairs. */
function decode(value: Expr, ...rest: Expr[]): Expr {
  if (rest.length === 1) {
    const [bytes, charset] = [castArgument(value, 'binary'), charsetOf(rest[0]!)];
    return orFail(scalarCall(STRING, 'decodeBytes', bytes, charset, 'strict'), [bytes], `is not ${charset}`);
  }
  const parts = rest.map((part, index) =>
    index % 2 === 0 && index < rest.length - 1 ? compare('IS NOT DISTINCT FROM', value, part) : part,
  );
  return caseWhen(...parts, ...(rest.length % 2 === 0 ? [literal(STRING, null)] : []));
}

function toBinary(mode: Mode, value: Expr, format = text('hex')): Expr {
  const name = constant(format, 'format').toLowerCase();
  if (name === 'utf-8' || name === 'utf8') return sparkCast(value, BINARY);
  if (name === 'hex') return orFail(unhex(value), [value], 'is not hexadecimal', mode);
  if (name !== 'base64') refuse(`There is no binary format "${name}".`);
  const invalid = holds(`NOT regexp_full_match(regexp_replace(#0, '\\s', '', 'g'), '${BASE64}')`, value);
  return failIf(invalid, value, 'is not base64', scalarCall(BINARY, 'fromBase64', value), mode);
}

function parseUrl(mode: Mode, url: Expr, ...rest: Expr[]): Expr {
  return failIf(
    holds('NOT #0', scalarCall(BOOL, 'isUrl', url)),
    url,
    'is not a URL',
    scalarCall(STRING, 'urlPart', url, ...rest),
    mode,
  );
}

export const ENCODINGS: FunctionTable = {
  hex: fn('any', (value) =>
    call(
      STRING,
      'hex(#0)',
      isNumeric(value.type)
        ? sparkCast(value, INT64)
        : value.type.kind === 'binary'
          ? value
          : castArgument(value, 'string'),
    ),
  ),
  unhex: fn('string', unhex),
  base64: sql(
    'binary',
    STRING,
    "rtrim(regexp_replace(base64(#0), '.{76}', '\\0' || chr(13) || chr(10), 'g'), chr(13) || chr(10))",
  ),
  unbase64: fn('string', (value) =>
    orFail(scalarCall(BINARY, 'fromBase64', value), [value], 'is not base64'),
  ),
  encode: fn('string string', (value, name) =>
    orFail(
      scalarCall(BINARY, 'encodeText', value, charsetOf(name)),
      [value],
      `cannot be written in ${charsetOf(name)}`,
    ),
  ),
  decode: fn('any any any*', decode),
  ...withTry('to_binary', 'string string?', toBinary),
  ...withTry('parse_url', 'string string string?', parseUrl),
  url_encode: fn('string', (value) => scalarCall(STRING, 'urlEncode', value)),
  ...withTry('url_decode', 'string', (mode, value) =>
    orFail(scalarCall(STRING, 'urlDecode', value), [value], 'is not URL-encoded', mode),
  ),
};

import { arrayOf, INT32, STRING } from '../../data-type.ts';
import { call, type Expr, text, when } from '../../expr.ts';
import { mapList } from '../binding.ts';
import { failIf, holds, orFail, strict } from '../guards.ts';
import { entryOf, mapOf } from '../nested.ts';
import { refuse } from '../refusal.ts';
import { scalarCall } from '../scalar-call.ts';
import { translateRegex } from '../scalar/java-regex.ts';
import { parseReplacement } from '../scalar/regexes.ts';
import { constant, fn, type FunctionTable, int, literalValue } from '../signature.ts';

const STRINGS = arrayOf(STRING);
const BAD_PATTERN = 'is not a regular expression that is supported, or lacks a group that is asked for';

interface Native {
  source: Expr;
  groups: number;
  /** The two engines step past an empty match differently. */
  mayBeEmpty: boolean;
}

/** Runs in RE2 what means the same there as in Java, and the rest by `exact`. */
function withRegex(value: Expr, pattern: Expr, exact: Expr, native: (regex: Native) => Expr | false): Expr {
  const written = literalValue(pattern);
  if (written === undefined) return exact;
  const { re2, groups, asciiOnly } = translateRegex(written);
  const mayBeEmpty = !!re2 && new RegExp(re2.replaceAll(/\\[bB]/g, '(?:)'), 'u').test('');
  const quick = re2 && native({ source: text(re2), groups, mayBeEmpty });
  if (!quick) return exact;
  return asciiOnly ? when(holds("regexp_matches(#0, '[^ -~]')", value), exact, quick) : quick;
}

function checked(attempt: Expr, pattern: Expr, ...others: Expr[]): Expr {
  // A constant pattern that is not supported is refused now, rather than on its first row.
  translateRegex(literalValue(pattern) ?? '');
  return strict(others, orFail(attempt, [pattern], BAD_PATTERN));
}

const find = (value: Expr, pattern: Expr) =>
  checked(scalarCall(INT32, 'regexFind', value, pattern), pattern, value);

function extractAll(value: Expr, pattern: Expr, group = int(1)): Expr {
  return checked(scalarCall(STRINGS, 'regexExtractAll', value, pattern, group), pattern, value, group);
}

function extract(value: Expr, pattern: Expr, group = int(1)): Expr {
  const index = Number(literalValue(group));
  const exact = call(STRING, "list_append(#0, '')[1]", extractAll(value, pattern, group));
  return withRegex(
    value,
    pattern,
    strict([value, pattern, group], exact),
    ({ source, groups }) =>
      index >= 0 &&
      index <= Math.min(groups, 9) &&
      call(STRING, `regexp_extract(#0, #1, ${index})`, value, source),
  );
}

function replace(value: Expr, pattern: Expr, replacement: Expr, position = int(1)): Expr {
  if (Number(constant(position, 'position')) < 1) refuse('The position must be above zero.');
  const attempt = scalarCall(STRING, 'regexReplace', value, pattern, replacement, position);
  const exact = strict(
    [value],
    orFail(attempt, [pattern, replacement], 'are not a valid regular expression and replacement'),
  );
  return withRegex(value, pattern, exact, ({ source, groups, mayBeEmpty }) => {
    const written = literalValue(replacement);
    const parts = written === undefined ? undefined : parseReplacement(written, groups);
    if (
      !parts ||
      mayBeEmpty ||
      literalValue(position) !== '1' ||
      parts.some((part) => 'group' in part && !(Number(part.group) < 10))
    )
      return false;
    const rewrite = parts.map((part) =>
      'text' in part ? part.text.replaceAll('\\', '\\\\') : `\\${part.group}`,
    );
    return call(STRING, "regexp_replace(#0, #1, #2, 'g')", value, source, text(rewrite.join('')));
  });
}

function split(value: Expr, pattern: Expr, limit = int(-1)): Expr {
  const exact = checked(scalarCall(STRINGS, 'regexSplit', value, pattern, limit), pattern, value, limit);
  return withRegex(value, pattern, exact, ({ source, mayBeEmpty }) => {
    const written = literalValue(pattern)!;
    if (mayBeEmpty || !(Number(literalValue(limit)) <= 0) || /(?<!\[)\^|\\[AbB]/.test(written)) return false;
    return /^[\w ,;:/@=-]+$/.test(written)
      ? call(STRINGS, 'string_split(#0, #1)', value, pattern)
      : call(STRINGS, 'regexp_split_to_array(#0, #1)', value, source);
  });
}

const like = (fold: string) =>
  fn('string string string?', (value, pattern, escape = text('\\')) => {
    const mark = constant(escape, 'escape character');
    if (!/^[ -~]$/.test(mark)) refuse('The escape must be one ASCII character.');
    const written = literalValue(pattern);
    if (written?.includes(mark) === false) return holds(`${fold}(#0) LIKE ${fold}(#1)`, value, pattern);
    const code = `\\x${mark.charCodeAt(0).toString(16)}`;
    const misused = holds(
      `NOT regexp_full_match(#0, '([^${code}]|${code}[%_${code}])*') AND #1 IS NOT NULL`,
      pattern,
      value,
    );
    const matched = {
      ...holds(`like_escape(${fold}(#0), ${fold}(#1), #2)`, value, pattern, escape),
      raises: true,
    };
    return failIf(misused, pattern, 'escapes something other than "%", "_" or the escape character', matched);
  });

export const PATTERNS: FunctionTable = {
  like: like(''),
  ilike: like('lower'),
  'rlike, regexp, regexp_like': fn('string string', (value, pattern) =>
    withRegex(value, pattern, holds('#0 > 0', find(value, pattern)), ({ source }) =>
      holds('regexp_matches(#0, #1)', value, source),
    ),
  ),
  regexp_extract: fn('string string int?', extract),
  regexp_extract_all: fn('string string int?', extractAll),
  regexp_replace: fn('string string string int?', replace),
  regexp_substr: fn('string string', (value, pattern) =>
    call(STRING, "nullif(#0, '')", extract(value, pattern, int(0))),
  ),
  regexp_count: fn('string string', (value, pattern) =>
    call(INT32, 'CAST(len(#0) AS INTEGER)', extractAll(value, pattern, int(0))),
  ),
  regexp_instr: fn('string string int?', (value, pattern, group = int(0)) =>
    strict([group], find(value, pattern)),
  ),
  split: fn('string string int?', split),
  str_to_map: fn('string string? string?', (value, between = text(','), within = text(':')) =>
    mapOf(
      mapList(split(value, between), (pair) => {
        const sides = split(pair, within, int(2));
        return entryOf(call(STRING, '#0[1]', sides), call(STRING, '#0[2]', sides));
      }),
    ),
  ),
};

import { DuckDBScalarFunction, INTEGER, VARCHAR } from '@duckdb/node-api';
import duckdb from '@duckdb/node-bindings';
import { LOOKUP_FUNCTION } from '../compile/mapping/lookup.ts';
import { DIGEST_LENGTH } from '../lake/digest.ts';
import { compileMatcher, type Matcher, type PatternSet } from './matcher.ts';
import { forEachString } from './string-vector.ts';

const MATCHERS_KEPT = 64;
const matchers = new Map<string, Matcher>();

/** The first argument is the same on every row: a key, then the pattern set as JSON. */
function matcherFor(chunk: duckdb.DataChunk): Matcher {
  let matcher: Matcher | undefined;
  forEachString(duckdb.data_chunk_get_vector(chunk, 0), 1, (bytes, start, end) => {
    const key = bytes.toString('latin1', start, start + DIGEST_LENGTH);
    matcher = matchers.get(key);
    if (matcher) return;
    if (matchers.size >= MATCHERS_KEPT) matchers.clear();
    matcher = compileMatcher(JSON.parse(bytes.toString('utf8', start + DIGEST_LENGTH, end)) as PatternSet);
    matchers.set(key, matcher);
  });
  return matcher!;
}

/** The SQL function that gives the winning rule for a text, which must not be null. */
export function lookupFunction(): DuckDBScalarFunction {
  const created = new DuckDBScalarFunction();
  created.setName(LOOKUP_FUNCTION);
  created.addParameter(VARCHAR);
  created.addParameter(VARCHAR);
  created.setReturnType(INTEGER);
  duckdb.scalar_function_set_function(created.scalar_function, (_, chunk, output) => {
    const rules = new Int32Array(duckdb.data_chunk_get_size(chunk));
    const matcher = matcherFor(chunk);
    forEachString(duckdb.data_chunk_get_vector(chunk, 1), rules.length, (bytes, start, end, row) => {
      rules[row] = matcher(bytes, start, end);
    });
    duckdb.copy_data_to_vector(output, 0, rules.buffer, 0, rules.byteLength);
  });
  return created;
}

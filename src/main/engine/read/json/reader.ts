import type { Source } from '../../../../shared/config/source.ts';
import { jsonPointer, type Problem } from '../../../../shared/problem.ts';
import { arrayOf, BOOL, STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import {
  call,
  column,
  type Expr,
  keepOrigin,
  LINES_PER_FILE,
  literal,
  type NamedExpr,
  ORIGIN,
  text,
  when,
} from '../../compile/expr.ts';
import { quotePaths } from '../../compile/quote.ts';
import { matches, replaced } from '../../compile/read-text.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import type { RunContext } from '../../run/run-context.ts';
import { emptySql } from '../../write/table-files.ts';
import { orHold, withoutFiles } from '../hold.ts';
import { listFiles, type RawFile } from '../list-files.ts';
import type { Loaded, Ranked, SourceReader } from '../source-reader.ts';
import { asTyped, readSpelled } from '../values/read-spelled.ts';
import { type Hold, holdLackingPath, holdNonObjects, pathsTo, topKeys } from './keys.ts';
import { recordLine } from './record-line.ts';
import { plainUtf8 } from './text-file.ts';

type JsonFile = Ranked<RawFile> & { utf8Path: string; isArray: boolean };

const RECORD = column({ name: 'record', type: STRING });

/** DuckDB reads a JSON number as a float, so one with more digits than a float has is first put in quotes. */
const UP_TO_LONG_NUMBER = '(?s)((?:"(?:[^"\\\\]|\\\\.)*"|[^"])*?)(-?\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?|$)';
/** Null for a record that has no such number. */
const EXACT_RECORD = when(
  matches(RECORD, '(?s).*[\\d.]{16}.*'),
  call(STRING, `rtrim(#0, '"')`, replaced(RECORD, UP_TO_LONG_NUMBER, '\\1"\\2"', 'g')),
);

/** The value at the first of some paths that the record has, even if that value is null. */
function firstOf([path, ...others]: string[][], valueAt: (pointer: string) => Expr): Expr {
  if (!path) return literal(STRING, null);
  const pointer = jsonPointer(...path);
  if (others.length === 0) return valueAt(pointer);
  return when(
    call(BOOL, 'json_exists(#0, #1)', RECORD, text(pointer)),
    valueAt(pointer),
    firstOf(others, valueAt),
  );
}

/** The columns as text. Each call parses the record, so all values are taken in one, or two with long numbers. */
function valuesOf(schema: Source['schema'], paths: string[][][]): NamedExpr[] {
  const pointers = paths.flat().map((path) => jsonPointer(...path));
  const valueIn = (record: Expr, pointer: string) => {
    const template = `json_extract_string(#0, from_json(#1, '["VARCHAR"]'))`;
    const all = call(arrayOf(STRING), template, record, text(JSON.stringify(pointers)));
    return call(STRING, `#0[${pointers.indexOf(pointer) + 1}]`, all);
  };
  const plain = (pointer: string) => valueIn(RECORD, pointer);
  // Within an object or an array, a number must not gain quotes.
  const exact = (pointer: string) =>
    call(
      STRING,
      "CASE WHEN #1 IS NULL OR starts_with(#0, '{') OR starts_with(#0, '[') THEN #0 ELSE #1 END",
      plain(pointer),
      valueIn(EXACT_RECORD, pointer),
    );
  return schema.map(({ name, type }, index) => ({
    name,
    expr: firstOf(paths[index]!, type === 'decimal' || type === 'string' ? exact : plain),
  }));
}

/** Gives queries for the records of the files, with ORIGIN. A file that is not JSON is found by halving, and held. */
async function scanRecords(
  run: RunContext,
  files: JsonFile[],
  held: Map<string, Problem>,
): Promise<string[]> {
  try {
    const { table } = await run.db.keep(
      `SELECT json::VARCHAR AS record, file_index::INTEGER AS file FROM read_json_objects(${quotePaths(files.map(({ utf8Path }) => utf8Path))},
         format = 'auto', compression = 'uncompressed', hive_partitioning = false)`,
    );
    const firsts = await run.db.rows<{ file: number; first: number }>(
      `SELECT file, min(rowid)::DOUBLE AS "first" FROM ${table} GROUP BY 1`,
    );
    const starts: number[] = [];
    for (const { file, first } of firsts) starts[file] = files[file]!.rank * LINES_PER_FILE + 1 - first;
    return [
      `SELECT record, ('${JSON.stringify(starts)}'::BIGINT[])[file + 1] + rowid AS ${ORIGIN.name} FROM ${table}`,
    ];
  } catch (error) {
    const { message } = error as Error;
    if (!/^(Invalid Input|IO) Error/.test(message)) throw error;
    const half = files.length >> 1;
    if (half > 0)
      return [
        ...(await scanRecords(run, files.slice(0, half), held)),
        ...(await scanRecords(run, files.slice(half), held)),
      ];
    const cause =
      /at byte .*?: (.*?)(\.?\s*(Try |Did you|$))/s.exec(message)?.[1] ??
      'it is neither an array nor one record a line';
    held.set(files[0]!.path, {
      code: 'malformed-json',
      message: `The file is not valid JSON: ${cause}.`,
      hint: cause.includes('UTF-8')
        ? 'Save the file as UTF-8, or set its `encoding`.'
        : 'It may be cut short. Export it again, or skip it.',
      file: files[0]!.path,
    });
    return [];
  }
}

/** Origins count records, but a person looks for a line. */
async function located(problem: Problem, { utf8Path, isArray }: JsonFile): Promise<Problem> {
  const { line: record, code, message } = problem;
  if (!record && code !== 'malformed-json') return problem;
  const line = await recordLine(utf8Path, isArray, record);
  return { ...problem, line, message: record && isArray ? `In record ${record}, ${message}` : message };
}

async function load(source: Source, given: Ranked<RawFile>[], run: RunContext): Promise<Loaded> {
  const held = new Map<string, Problem>();
  const files: JsonFile[] = [];
  for (const file of given) {
    await orHold(held, file, async () => files.push({ ...file, ...(await plainUtf8(file, run)) }));
  }
  if (files.length === 0) return { sql: emptySql([...sourceColumns(source), ORIGIN]), held };
  const none = `SELECT NULL::VARCHAR AS record, NULL::BIGINT AS ${ORIGIN.name} WHERE false`;
  const records = `(${[none, ...(await scanRecords(run, files, held))].join(' UNION ALL ')})`;

  const hold: Hold = (rank, problem) => {
    const file = files.find((one) => one.rank === rank)!.path;
    if (!held.has(file)) held.set(file, { ...problem, file });
  };
  await holdNonObjects(run, records, hold);
  const keys = await topKeys(run, records);
  const outputs = valuesOf(
    source.schema,
    source.schema.map((wanted) => pathsTo(wanted, keys, hold)),
  );

  const texts = emitSelect(
    [...outputs, keepOrigin],
    `(FROM ${records} WHERE ${withoutFiles(files.filter(({ path }) => held.has(path)))})`,
  );
  const { table } = await run.db.keep(texts);
  for (const wanted of source.schema) await holdLackingPath(run, records, table, wanted, keys, hold);
  const sql = await readSpelled(run, source, `FROM ${table}`, files.map(asTyped), held);
  for (const file of files) {
    const problem = held.get(file.path);
    if (problem) held.set(file.path, await located(problem, file));
  }
  return { sql, held };
}

export const jsonReader: SourceReader<RawFile> = {
  list: (source, run) => listFiles(source, run, ['.json', '.jsonl', '.ndjson']),
  load,
};

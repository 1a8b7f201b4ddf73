import type { SourceColumn } from '../../../../shared/config/column.ts';
import type { Source } from '../../../../shared/config/source.ts';
import { jsonPointer, type Problem } from '../../../../shared/problem.ts';
import { STRING } from '../../compile/data-type.ts';
import { emitSelect } from '../../compile/emit-expr.ts';
import {
  call,
  coalesce,
  column,
  type Expr,
  keepOrigin,
  LINES_PER_FILE,
  literal,
  ORIGIN,
  text,
  when,
} from '../../compile/expr.ts';
import { quotePaths } from '../../compile/quote.ts';
import { matches, replaced } from '../../compile/read-text.ts';
import type { RunContext } from '../../run/run-context.ts';
import { headerKey } from '../csv/layout.ts';

import { orHold, shown, withoutFiles } from '../hold.ts';
import { listFiles, type RawFile } from '../list-files.ts';
import type { Loaded, Ranked, SourceReader } from '../source-reader.ts';
import { asTyped, readSpelled } from '../values/read-spelled.ts';
import { plainUtf8 } from './text-file.ts';

type JsonFile = Ranked<RawFile> & { utf8Path: string; isArray: boolean };

const RECORD = column({ name: 'record', type: STRING });

/** DuckDB reads a JSON number as a float, so one with more digits than a float has is first put in quotes. */
const UP_TO_LONG_NUMBER = '(?s)((?:"(?:[^"\\\\]|\\\\.)*"|[^"])*?)(-?\\d[\\d.]{15,}(?:[eE][+-]?\\d+)?|$)';
const EXACT_RECORD = when(
  matches(RECORD, '(?s).*[\\d.]{16}.*'),
  call(STRING, `rtrim(#0, '"')`, replaced(RECORD, UP_TO_LONG_NUMBER, '\\1"\\2"', 'g')),
  RECORD,
);

/** `$.customer.tags[0]` or `customer.tags.0`; a column with no path is a key of the record. */
const keysOf = ({ name, path }: SourceColumn) =>
  path
    ? path
        .replace(/^\$\.?/, '')
        .split(/[.[\]]+/)
        .filter(Boolean)
    : [name];

/** Gives queries for the records of the files, with ORIGIN. A file that is not JSON is found by halving, and held. */
async function scanRecords(
  run: RunContext,
  files: JsonFile[],
  held: Map<string, Problem>,
): Promise<string[]> {
  if (files.length === 0) return [];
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
      /(at byte .*?)(\.?\s*(Try |Did you|$))/s.exec(message)?.[1] ??
      'it is neither an array nor one record a line';
    held.set(files[0]!.path, {
      code: 'malformed-json',
      message: `The file is not valid JSON: ${cause}.`,
      hint: 'It may be cut short. Export it again, or skip it.',
      file: files[0]!.path,
    });
    return [];
  }
}

async function load(source: Source, given: Ranked<RawFile>[], run: RunContext): Promise<Loaded> {
  const held = new Map<string, Problem>();
  const files: JsonFile[] = [];
  for (const file of given) {
    await orHold(held, file, async () => files.push({ ...file, ...(await plainUtf8(file, run)) }));
  }
  const none = `SELECT NULL::VARCHAR AS record, NULL::BIGINT AS ${ORIGIN.name} WHERE false`;
  const records = `(${[none, ...(await scanRecords(run, files, held))].join(' UNION ALL ')})`;

  const found = await run.db.rows<{ rank: number; keys: string[] }>(
    `SELECT "rank", list(key) AS keys FROM (SELECT DISTINCT (${ORIGIN.name} >> 32)::INTEGER AS "rank", unnest(list_append(json_keys(record), '')) AS key FROM ${records}) GROUP BY 1`,
  );
  const byRank = new Map(files.map((file) => [file.rank, file.path]));
  const outputs = source.schema.map((wanted) => {
    const [top = '', ...inner] = keysOf(wanted);
    const spellings = new Set<string>();
    for (const { rank, keys } of found) {
      const same = keys.filter((key) => headerKey(key) === headerKey(top));
      for (const key of same.includes(top) ? [top] : same) spellings.add(key);
      const file = byRank.get(rank)!;
      if (same.length > 0 || wanted.nullable || held.has(file)) continue;
      const hint = 'If the key may be absent from a whole file, give its column `"nullable": true`.';
      held.set(file, {
        code: 'missing-column',
        message: `No record of the file has the key ${shown(top)}.`,
        hint,
        file,
        column: wanted.name,
      });
    }
    const valueAt = (key: string): Expr =>
      call(
        STRING,
        'json_extract_string(#0, #1)',
        wanted.type === 'decimal' ? EXACT_RECORD : RECORD,
        text(jsonPointer(key, ...inner)),
      );
    return { name: wanted.name, expr: coalesce(literal(STRING, null), ...[...spellings].map(valueAt)) };
  });

  const texts = emitSelect(
    [...outputs, keepOrigin],
    `(FROM ${records} WHERE ${withoutFiles(files.filter(({ path }) => held.has(path)))})`,
  );
  const { table } = await run.db.keep(texts);
  const sql = await readSpelled(run, source, `FROM ${table}`, files.map(asTyped), held);
  for (const { path } of files.filter(({ isArray }) => isArray)) {
    const { line, ...problem } = held.get(path) ?? { line: undefined };
    if (line && 'message' in problem)
      held.set(path, { ...problem, message: `In record ${line}, ${problem.message}` });
  }
  return { sql, held };
}

export const jsonReader: SourceReader<RawFile> = {
  list: (source, run) => listFiles(source, run, ['.json', '.jsonl', '.ndjson']),
  load,
};

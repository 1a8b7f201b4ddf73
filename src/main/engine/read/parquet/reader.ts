import type { Source } from '../../../../shared/config/source.ts';
import { type Problem, ProblemError } from '../../../../shared/problem.ts';
import { type Column, sqlType } from '../../compile/data-type.ts';
import { LINES_PER_FILE, ORIGIN } from '../../compile/expr.ts';
import { quoteName, quotePaths } from '../../compile/quote.ts';
import { sourceColumns } from '../../compile/source-columns.ts';
import type { RunContext } from '../../run/run-context.ts';
import { emptySql } from '../../write/table-files.ts';
import { headerKey } from '../csv/layout.ts';
import { orHold, shown } from '../hold.ts';
import { listFiles, type RawFile } from '../list-files.ts';
import type { Loaded, Ranked, SourceReader } from '../source-reader.ts';
import { asTyped, readSpelled } from '../values/read-spelled.ts';

/** The stored types whose every value a declared type holds exactly. Any other is read through its text. */
const HOLDS: Record<string, RegExp> = {
  string: /./,
  int64: /^(U?(TINY|SMALL)INT|U?INTEGER)$/,
  float64: /^(U?(TINY|SMALL)INT|U?INTEGER)$/,
  timestamp: /^(DATE|TIMESTAMP.*)$/,
};

/** How a file gives one column of the schema. */
interface Pick {
  sql: string;
  exact: boolean;
}

/** Hive folders count as columns, so a partitioned folder from another tool reads as it is. */
const scanOf = (files: readonly RawFile[]) =>
  `read_parquet(${quotePaths(files.map(({ absolutePath }) => absolutePath))}, hive_partitioning = ${files[0]!.name.includes('=')}, hive_types_autocast = false)`;

async function picksOf(run: RunContext, file: RawFile, columns: Column[]): Promise<Pick[]> {
  const stored = await run.db
    .rows<{ column_name: string; column_type: string }>(`DESCRIBE FROM ${scanOf([file])}`)
    .catch((cause: unknown) => {
      run.signal.throwIfAborted();
      throw new ProblemError(
        {
          code: 'malformed-parquet',
          message: 'The file is not Parquet, or is cut short.',
          hint: 'Export it again, or skip it.',
        },
        { cause },
      );
    });
  return columns.map(({ name, type }) => {
    const found = stored.find(({ column_name }) => headerKey(column_name) === headerKey(name));
    if (!found) {
      throw new ProblemError({
        code: 'missing-column',
        message: `The file has no column ${shown(name)}.`,
        hint: "Make the file and the source's schema agree, or skip the file.",
        column: name,
      });
    }
    const value = quoteName(found.column_name);
    const scale = Number(/^DECIMAL\(\d+,(\d+)\)$/.exec(found.column_type)?.[1]);
    const exact =
      found.column_type === sqlType(type) ||
      (type.kind === 'decimal' ? scale <= type.scale : HOLDS[type.kind]?.test(found.column_type) === true);
    // A time with a zone would be cast by this machine's zone.
    return {
      sql: found.column_type === 'TIMESTAMP WITH TIME ZONE' ? `make_timestamp(epoch_us(${value}))` : value,
      exact,
    };
  });
}

async function load(source: Source, files: Ranked<RawFile>[], run: RunContext): Promise<Loaded> {
  const columns = sourceColumns(source);
  const held = new Map<string, Problem>();
  const picked = await Promise.all(
    files.map(async (file) => ({ file, picks: await orHold(held, file, () => picksOf(run, file, columns)) })),
  );
  const keyOf = ({ file, picks }: (typeof picked)[number]) =>
    JSON.stringify([picks, file.name.match(/[^/=]*=/g)]);
  const groups = [
    ...Map.groupBy(
      picked.filter(({ picks }) => picks),
      keyOf,
    ).values(),
  ];

  const queries: string[] = [];
  for (const group of groups) {
    const those = group.map(({ file }) => file);
    const exact = group[0]!.picks!.every((pick) => pick.exact);
    const list = group[0]!.picks!.map(
      ({ sql }, index) =>
        `${sql}::${exact ? sqlType(columns[index]!.type) : 'VARCHAR'} AS ${quoteName(columns[index]!.name)}`,
    );
    const starts = JSON.stringify(those.map(({ rank }) => rank * LINES_PER_FILE + 1));
    const sql = `SELECT ${list.join(', ')}, ('${starts}'::BIGINT[])[file_index::BIGINT + 1] + file_row_number AS ${ORIGIN.name} FROM ${scanOf(those)}`;
    queries.push(exact ? sql : await readSpelled(run, source, sql, those.map(asTyped), held));
  }
  if (queries.length === 0) return { sql: emptySql([...columns, ORIGIN]), held };
  return { sql: queries.join(' UNION ALL ') + (queries.length > 1 ? ` ORDER BY ${ORIGIN.name}` : ''), held };
}

export const parquetReader: SourceReader<RawFile> = {
  list: (source, run) => listFiles(source, run, ['.parquet']),
  load,
};

import type { Source } from '../../../../shared/config/source.ts';
import { type Problem, ProblemError } from '../../../../shared/problem.ts';
import { type Column, sqlType } from '../../compile/data-type.ts';
import { LINES_PER_FILE, ORIGIN } from '../../compile/expr.ts';
import { quoteColumn, quotePaths } from '../../compile/quote.ts';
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
  /** One scan casts every file to the types of its first, so only files that agree on these may share one. */
  storedType: string;
  exact: boolean;
}

interface StoredColumn {
  column_name: string;
  column_type: string;
}

/** A file's own columns, and how it gives those of the schema. */
interface FileLayout {
  names: string[];
  picks: Pick[];
}

/** Hive folders count as columns, so a partitioned folder from another tool reads as it is. */
const scanOf = (files: readonly RawFile[]) =>
  `read_parquet(${quotePaths(files.map(({ absolutePath }) => absolutePath))}, hive_partitioning = ${files[0]!.name.includes('=')}, hive_types_autocast = false)`;

/** Columns go by their places, since one named `file_index` or `file_row_number` would hide DuckDB's own. */
const slotOf = (index: number) => `c${index}`;

/** Runs a query of one file, which is at fault if that fails. */
const ask = <Row>(run: RunContext, sql: string) =>
  run.db.rows<Row>(sql).catch((cause: unknown) => {
    run.signal.throwIfAborted();
    throw new ProblemError(
      {
        code: 'malformed-parquet',
        message: 'The file is not Parquet, or is damaged or cut short.',
        hint: 'Export it again, or skip it.',
      },
      { cause },
    );
  });

/** A stored value in a form that a cast reads rightly. */
function castable(value: string, storedType: string): string {
  // A time with a zone would be cast by this machine's zone.
  if (storedType === 'TIMESTAMP WITH TIME ZONE') return `make_timestamp(epoch_us(${value}))`;
  // Some writers store text as plain bytes.
  if (storedType === 'BLOB') return `coalesce(try(decode(${value})), ${value}::VARCHAR)`;
  return /^(STRUCT|MAP)\(|\]$/.test(storedType) ? `to_json(${value})::VARCHAR` : value;
}

function pickOf(stored: StoredColumn[], { name, type }: Column): Pick {
  const index = stored.findIndex(({ column_name }) => headerKey(column_name) === headerKey(name));
  if (index === -1) {
    throw new ProblemError({
      code: 'missing-column',
      message: `The file has no column ${shown(name)}.`,
      hint: "Make the file and the source's schema agree, or skip the file.",
      column: name,
    });
  }
  const storedType = stored[index]!.column_type;
  const [, digits, scale] = /^DECIMAL\((\d+),(\d+)\)$/.exec(storedType)?.map(Number) ?? [];
  const exact =
    storedType === sqlType(type) ||
    (type.kind === 'decimal'
      ? scale! <= type.scale && digits! - scale! <= type.precision - type.scale
      : HOLDS[type.kind]?.test(storedType) === true);
  return { sql: castable(slotOf(index), storedType), storedType, exact };
}

const slottedScan = (files: readonly RawFile[], { names }: FileLayout) =>
  `${scanOf(files)} AS stored(${names.map((_, index) => slotOf(index)).join(', ')})`;

/** Reads a file's footer, and when `thorough` also every value that the schema takes from it. */
async function layoutOf(
  run: RunContext,
  file: RawFile,
  columns: Column[],
  thorough: boolean,
): Promise<FileLayout> {
  const stored = await ask<StoredColumn>(run, `DESCRIBE FROM ${scanOf([file])}`);
  const layout = {
    names: stored.map(({ column_name }) => column_name),
    picks: columns.map((column) => pickOf(stored, column)),
  };
  const values = layout.picks.map(({ sql }) => sql).join(', ');
  if (thorough) await ask(run, `SELECT max(hash(${values})) FROM ${slottedScan([file], layout)}`);
  return layout;
}

async function read(
  source: Source,
  files: Ranked<RawFile>[],
  run: RunContext,
  thorough: boolean,
): Promise<Loaded> {
  const columns = sourceColumns(source);
  const held = new Map<string, Problem>();
  const opened = await Promise.all(
    files.map(async (file) => ({
      file,
      layout: await orHold(held, file, () => layoutOf(run, file, columns, thorough)),
    })),
  );
  const groups = Map.groupBy(
    opened.filter(({ layout }) => layout),
    ({ file, layout }) => JSON.stringify([layout, file.name.match(/[^/=]*=/g)]),
  );

  const queries: string[] = [];
  for (const group of groups.values()) {
    const those = group.map(({ file }) => file);
    const layout = group[0]!.layout!;
    const exact = layout.picks.every((pick) => pick.exact);
    const list = layout.picks.map(
      ({ sql }, index) =>
        `${sql}::${exact ? sqlType(columns[index]!.type) : 'VARCHAR'} AS ${quoteColumn(columns[index]!.name)}`,
    );
    const starts = JSON.stringify(those.map(({ rank }) => rank * LINES_PER_FILE + 1));
    const origin = `('${starts}'::BIGINT[])[stored.file_index::BIGINT + 1] + stored.file_row_number`;
    const sql = `SELECT ${list.join(', ')}, ${origin} AS ${ORIGIN.name} FROM ${slottedScan(those, layout)}`;
    queries.push(exact ? sql : await readSpelled(run, source, sql, those.map(asTyped), held));
  }
  if (queries.length === 0) return { sql: emptySql([...columns, ORIGIN]), held };
  return { sql: queries.join(' UNION ALL ') + (queries.length > 1 ? ` ORDER BY ${ORIGIN.name}` : ''), held };
}

/** Damage behind a sound footer shows only when the rows are read, so it is looked for once that has failed. */
function load(source: Source, files: Ranked<RawFile>[], run: RunContext): Promise<Loaded> {
  const recheck = () => read(source, files, run, true);
  return read(source, files, run, false).then((loaded) => ({ ...loaded, recheck }), recheck);
}

export const parquetReader: SourceReader<RawFile> = {
  list: (source, run) => listFiles(source, run, ['.parquet']),
  load,
};

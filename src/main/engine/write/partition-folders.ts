import { ProblemError } from '../../../shared/problem.ts';
import { type Column, findColumn, isNumeric } from '../compile/data-type.ts';
import type { Manifest, Part } from './manifest.ts';

/** The folder name that Hive, Spark and DuckDB read as null. */
const NULL_FOLDER = '__HIVE_DEFAULT_PARTITION__';
const LONGEST_NAME = 255;

/** Text that a reader, guessing a key's type from the folders, would take for something else. */
const LOOKS_TYPED =
  /^(-?[\d._]+(e-?\d*)?|-?0[xb]\w*|-?\d+[-/\\ ]\d+[-/\\ ]\d+.*|\s*[+-]?\d+\s*|null|true|false|-?(nan|inf|infinity|epoch)|__hive_default_partition__)$/is;

const percent = (text: string) =>
  [...Buffer.from(text)].map((byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('');

function escapeValue(value: string, key: Column): string {
  // Windows drops a dot that ends a name.
  const escaped = value.replaceAll(/[^A-Za-z0-9._-]|\.$/gu, percent);
  return key.type.kind === 'string' && LOOKS_TYPED.test(value) ? escaped.replace(/^[^%]/, percent) : escaped;
}

/** Identifies a partition by its values. */
export const partitionId = (values: Part['values']) => JSON.stringify(values);

/**
 * Gives each partition its folders, such as `year=2026/month=9/`. Values that differ only in case would share a
 * folder on macOS and Windows, so the one that comes later is escaped in full; `existing` parts keep theirs.
 */
export function partitionFolders(keys: readonly Column[], existing: readonly Part[]) {
  const byValues = new Map<string, string>();
  const taken = new Set<string>();
  const claim = (values: Part['values'], folder: string) => {
    byValues.set(partitionId(values), folder);
    taken.add(folder.toLowerCase());
    return folder;
  };
  for (const { path, values } of existing) {
    const names = path.split('/');
    values.forEach((_, depth) =>
      claim(values.slice(0, depth + 1), `${names.slice(0, depth + 1).join('/')}/`),
    );
  }

  return function folderOf(values: Part['values']): string {
    const known = values.length === 0 ? '' : byValues.get(partitionId(values));
    if (known !== undefined) return known;
    const key = keys[values.length - 1]!;
    const value = values.at(-1) ?? null;
    const parent = folderOf(values.slice(0, -1));
    let name = `${key.name}=${value === null ? NULL_FOLDER : escapeValue(value, key)}`;
    if (value !== null && taken.has(`${parent}${name}/`.toLowerCase()))
      name = `${key.name}=${percent(value)}`;
    if (Buffer.byteLength(name) > LONGEST_NAME) {
      throw new ProblemError({
        code: 'limit',
        message: `The value "${value?.slice(0, 60)}…" of the partition key ${key.name} is too long to name a folder.`,
        hint: 'Partition by a column with shorter values.',
        column: key.name,
      });
    }
    return claim(values, `${parent}${name}/`);
  };
}

/** Parts by their partitions' values, numbers as numbers, so that a table reads month after month. */
export function inPartitionOrder(
  parts: readonly Part[],
  { columns, partitionKeys }: Pick<Manifest, 'columns' | 'partitionKeys'>,
): Part[] {
  const numeric = partitionKeys.map((key) => isNumeric(findColumn(columns, key)!.type));
  const keyOf = ({ values, writer }: Part) => [
    ...values.map((value, index) => (numeric[index] ? Number(value) : (value ?? ''))),
    writer,
  ];
  return parts.toSorted((a, b) => {
    const [left, right] = [keyOf(a), keyOf(b)];
    const differing = left.findIndex((value, index) => value !== right[index]);
    return differing === -1 ? 0 : left[differing]! < right[differing]! ? -1 : 1;
  });
}

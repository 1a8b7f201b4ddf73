import { HIDDEN_PREFIX } from '../../../shared/config/names.ts';

/** The only two ways in which outside text enters SQL. */

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** A column as a run's queries call it. One named `rowid` would hide DuckDB's own, by which rows are told apart. */
export const quoteColumn = (name: string) =>
  quoteName(name.toLowerCase() === 'rowid' ? HIDDEN_PREFIX + name : name);

export function quoteText(text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  // A null character would end the statement.
  return text.includes('\0') ? `(${quoted.replaceAll('\0', "' || chr(0) || '")})` : quoted;
}

export const quoteList = (texts: readonly string[]) => `[${texts.map(quoteText).join(', ')}]`;

/** Paths for a `read_…` function, which would otherwise take `[`, `*` and `?` in them as wildcards. */
export const quotePaths = (paths: readonly string[]) =>
  quoteList(paths.map((path) => path.replaceAll(/[[*?]/g, '[$&]')));

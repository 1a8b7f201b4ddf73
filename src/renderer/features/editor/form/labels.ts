/** Keys and values of the config that read badly with their underscores merely taken out. */
const LABELS: Record<string, string> = {
  analytic_table_id: 'Writes the table',
  source_container_id: 'Reads the source',
  conformed_table: 'Writes the table',
  targetStore: 'Writes the table',
  source_table: 'Reads',
  source_tables: 'Also reads',
  target_dataset: 'Joins',
  dataset_id: 'Id',
  path_prefix: 'Folder',
  schema: 'Columns',
  where: 'Keep rows where',
  on_unreadable: 'When a value cannot be read',
  case_insensitive: 'Ignore letter case',
  catch_all: 'When nothing matches',
  order_desc: 'Descending order',
  hasHeader: 'Has a header',
  files: 'Single files',
  keyword_substring: 'Any part of the value',
  keyword_word: 'Whole words',
  exact: 'The whole value',
  hold: 'Hold the file back',
  null: 'Read it as null',
  asc: 'Ascending',
  desc: 'Descending',
  map: 'Map fields',
  dedup: 'Dedup by field',
  rest: 'REST API',
  sql: 'SQL database',
  coerce_types: 'Change types',
  '.': 'Point',
  ',': 'Comma',
};

const ACRONYMS = /\b(csv|json|url)\b/gi;

/** `merge_keys` and `mergeKeys` alike as "Merge keys". */
export function labelOf(key: string): string {
  if (Object.hasOwn(LABELS, key)) return LABELS[key]!;
  const words = key
    .replaceAll('_', ' ')
    .replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return (words.charAt(0).toUpperCase() + words.slice(1)).replace(ACRONYMS, (word) => word.toUpperCase());
}

/** Keys whose label says all that their help does. */
export const PLAIN_KEYS = new Set(['name', 'conformed_table', 'targetStore']);

/** Keys that configs may carry but that nobody needs to fill in. */
export const UNSHOWN_KEYS = new Set(['nullable', 'output_prefix', 'createdAt', 'updatedAt', 'deduplicate']);

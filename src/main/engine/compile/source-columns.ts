import type { SourceColumn } from '../../../shared/config/column.ts';
import type { Source } from '../../../shared/config/source.ts';
import { type Column, declaredType } from './data-type.ts';

/** What a bank statement gives, whatever its layout. */
const STATEMENT_SCHEMA: SourceColumn[] = [
  { name: 'date', type: 'date' },
  { name: 'description', type: 'string' },
  { name: 'amount', type: 'decimal' },
  { name: 'currency', type: 'string' },
  { name: 'account', type: 'string' },
  { name: 'balance', type: 'decimal' },
  { name: 'bank_id', type: 'string' },
  { name: 'id', type: 'string' },
];

export const declaredColumns = (schema: readonly SourceColumn[]): Column[] =>
  schema.map((column) => ({ name: column.name, type: declaredType(column) }));

export const sourceColumns = (source: Source) =>
  declaredColumns(source.format === 'bank_statement' ? STATEMENT_SCHEMA : source.schema);

/** The source's folder as a lake path with no slash at either end, however the prefix was typed. */
export const sourcePrefix = ({ path_prefix }: Pick<Source, 'path_prefix'>) =>
  path_prefix
    .split(/[/\\]/)
    .filter((name) => name !== '' && name !== '.')
    .join('/');

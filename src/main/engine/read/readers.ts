import type { Source } from '../../../shared/config/source.ts';
import type { SourceReader } from './source-reader.ts';

/** Each is imported on first use, so that a run loads only the formats that it reads. */
export const READERS: Record<Source['format'], () => Promise<SourceReader>> = {
  csv: async () => (await import('./csv/reader.ts')).csvReader,
  json: async () => (await import('./json/reader.ts')).jsonReader,
  parquet: async () => (await import('./parquet/reader.ts')).parquetReader,
  bank_statement: async () => (await import('./statements/reader.ts')).statementReader,
};

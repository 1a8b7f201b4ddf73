import type { PipelineConfig } from '../../../../shared/config/pipeline.ts';
import type { Promotion } from '../../../../shared/config/promotion.ts';
import { type Column, findColumn } from '../data-type.ts';
import { column } from '../expr.ts';
import type { Relation } from '../plan.ts';
import { declaredColumns } from '../source-columns.ts';
import { sparkCast } from '../spark/cast.ts';
import { withColumns } from './step-scope.ts';

/* What the rest of a config says about the table that a promotion writes. */

interface InConfig {
  config: PipelineConfig;
  promotion: Promotion;
}

export const declaredTarget = ({ config, promotion }: InConfig) =>
  config.analytic_tables.find(({ id }) => id === promotion.conformed_table);

export const sharesTarget = ({ config, promotion }: InConfig) =>
  config.promotions.some(
    (other) => other !== promotion && other.conformed_table === promotion.conformed_table,
  );

/** The steps' result, with each column that the table declares in its declared type. */
export function inDeclaredTypes(result: Relation, writer: InConfig): Relation {
  const casts = declaredColumns(declaredTarget(writer)?.schema ?? []).flatMap(({ name, type }) => {
    const given = findColumn(result.columns, name);
    return given ? [{ name, expr: sparkCast(column(given), type) }] : [];
  });
  const site = `Promotion ${writer.promotion.dataset_id}, table ${writer.promotion.conformed_table}`;
  return casts.length > 0 ? withColumns(result, casts, site) : result;
}

export const statedPartitionKeys = (writer: InConfig) =>
  writer.promotion.partition_columns ?? declaredTarget(writer)?.partition_keys ?? [];

/** The partition keys for a result with these columns. Undefined leaves a shared table those that it has. */
export function partitionKeysOf(writer: InConfig, columns: readonly Column[]): string[] | undefined {
  const keys = statedPartitionKeys(writer);
  if (writer.promotion.partition_columns || !sharesTarget(writer)) return keys;
  return keys.length > 0 && keys.every((key) => findColumn(columns, key)) ? keys : undefined;
}

import type { Promotion } from '../../../shared/config/promotion.ts';
import { configError, type Findings, requireColumn } from '../compile/config-problem.ts';
import type { Column } from '../compile/data-type.ts';
import { writeMode } from '../compile/steps/plan-promotion.ts';
import { declaredTarget, partitionKeysOf } from '../compile/steps/target-table.ts';
import { checkStorable } from '../compile/storable.ts';
import { lakeGraph } from '../lake/dependencies.ts';
import type { Graph, Producer } from '../lake/graph.ts';
import { checkImport } from './check-imports.ts';
import { checkPartitionKeys } from './check-mappings.ts';
import { Foresight, ifKnowable, type PromotionProducer } from './foresight.ts';
import type { Draft } from './salvage.ts';

export function checkPromotions(
  lake: string,
  slug: string,
  { config, pathOf, leftOut }: Draft,
  findings: Findings,
): void {
  const graph = lakeGraph(lake, { slug, config });
  const foresight = new Foresight(lake, graph, leftOut);
  findings.noRepeats(
    'dataset',
    config.promotions.map((one) => [one.dataset_id, `${pathOf('promotions', one)}/dataset_id`]),
  );
  findings.noRepeats(
    'taxonomy',
    config.taxonomies.map((one) => [one.type, `${pathOf('taxonomies', one)}/type`]),
  );

  for (const producer of graph.in(slug)) {
    if (producer.kind === 'mapping') continue;
    const path =
      producer.kind === 'import'
        ? pathOf('imports', producer.import)
        : pathOf('promotions', producer.promotion);
    findings.attempt(`${path}/${producer.kind === 'import' ? 'targetStore' : 'conformed_table'}`, () =>
      checkSharing(producer, graph),
    );
    const cycle = graph.cycleThrough(producer);
    if (cycle) {
      const names = cycle.map((one) => (one.slug === slug ? one.id : `${one.slug}.${one.id}`));
      findings.add(
        path,
        configError(
          'cycle',
          `These read each other in a cycle: ${names.join(' → ')}.`,
          'Write one of them to a table of its own.',
        ),
      );
    } else if (producer.kind === 'import') {
      checkImport(producer, foresight, path, findings);
    } else {
      checkMode(producer.promotion, path, findings);
      findings.attempt(`${path}/conformed_table`, () => checkDeclared(producer));
      const plan = ifKnowable(() => foresight.plan(producer, path, findings));
      if (plan) checkResult(producer, plan.relation.columns, path, findings);
    }
  }
}

function checkSharing(producer: Producer, graph: Graph): void {
  const { slug, table } = producer;
  const others = graph
    .in(slug)
    .filter((other) => other !== producer && other.table.toLowerCase() === table.toLowerCase());
  const stranger = others.find((other) => other.kind !== producer.kind || other.table !== table);
  if (stranger)
    throw configError(
      'table-kind',
      `The table "${stranger.table}" is already written by the ${stranger.kind} ${stranger.id}.`,
      'Choose another name for this one.',
    );
  if (producer.kind !== 'promotion' || others.length === 0) return;
  const { merge_keys, write_mode } = producer.promotion;
  if (!merge_keys?.length && !write_mode) {
    throw configError(
      'write-mode',
      `Several promotions write "${table}", and this one would replace the others' rows.`,
      'Give it `merge_keys` or an explicit `write_mode`.',
    );
  }
}

function checkMode(promotion: Promotion, path: string, findings: Findings): void {
  if (writeMode(promotion) === 'merge' && !promotion.merge_keys?.length) {
    findings.add(`${path}/merge_keys`, configError('write-mode', 'A merge needs `merge_keys`.'));
  }
}

/** A guard that only mappings apply must not seem to hold for a promotion's rows. */
function checkDeclared(producer: PromotionProducer): void {
  const table = declaredTarget(producer);
  const sorted = (keys?: string[] | null) => String(keys?.toSorted()).toLowerCase();
  const dedups =
    table?.dedup_keys.length && sorted(table.dedup_keys) !== sorted(producer.promotion.merge_keys);
  if (!dedups && !table?.schema.some(({ assertions }) => assertions)) return;
  throw configError(
    'table-kind',
    `The table "${producer.table}" declares ${dedups ? 'dedup keys' : 'assertions'}, which only mappings apply.`,
    'Use `merge_keys`, or a `deduplicate` or `filter` step.',
  );
}

/** Checks the columns that a promotion names against those that its steps give. */
export function checkResult(
  producer: PromotionProducer,
  columns: Column[],
  path: string,
  findings: Findings,
): void {
  const { promotion } = producer;
  for (const key of ['merge_keys', 'update_columns'] as const) {
    promotion[key]?.forEach((name, index) =>
      findings.attempt(`${path}/${key}/${index}`, () => requireColumn(columns, name)),
    );
  }
  checkPartitionKeys(
    partitionKeysOf(producer, columns) ?? [],
    columns,
    `${path}/partition_columns`,
    findings,
  );
  findings.attempt(`${path}/steps`, () => checkStorable(columns));
}

import type { Figure } from '../../../shared/api/dashboards.ts';
import {
  type ListedTransaction,
  OVERVIEW,
  PAGE_SIZE,
  type RuleKey,
  type Transaction,
  type TransactionPage,
} from '../../../shared/api/spending.ts';
import type { PipelineConfig } from '../../../shared/config/pipeline.ts';
import { ruleFinder } from '../../engine/compile/mapping/lookup.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { drillOf, readDashboard } from '../dashboards/dashboard-files.ts';
import { ownRules } from './choices.ts';
import { type Asking, columnsOf, IS_PAIRED, withLedger } from './ledger-queries.ts';
import { reasonFinder } from './reasons.ts';

const MOST_PARTNERS = 8;

const LISTED = `
  SELECT * EXCLUDE (text) FROM (
    SELECT ${columnsOf('t')}, kind,
      lower(strip_accents(concat_ws(' ', date, description, merchant, amount, account, category, note))) AS text
    FROM transactions t JOIN (SELECT DISTINCT id, kind FROM picked_rows) USING (id))
  WHERE $search = '' OR abs(amount) = abs(TRY_CAST($sought_amount AS DECIMAL(38, 4)))
    OR list_bool_and([contains(text, word) FOR word IN string_split(lower(strip_accents($search)), ' ')])`;

const PAGE = `
  WITH partners AS (
    SELECT out_id AS id, struct_pack(id := in_id, account := to_account, date := in_date) AS partner FROM transfers
    UNION ALL SELECT in_id, struct_pack(id := out_id, account := from_account, date := date) FROM transfers)
  FROM (FROM listed_rows ORDER BY date DESC, id LIMIT ${PAGE_SIZE} OFFSET $offset) LEFT JOIN partners USING (id)
  ORDER BY date DESC, id`;

const SUMS =
  'SELECT currency, sum(amount) AS amount, count(*) AS count FROM listed_rows GROUP BY 1 ORDER BY 3 DESC';

export function listTransactions(
  asking: Asking,
  { figure, search, amount, offset }: { figure?: Figure; search: string; amount?: string; offset: number },
): Promise<TransactionPage> {
  const { lake, slug } = asking;
  const picked_rows = figure ? drillOf(readDashboard(lake, slug, OVERVIEW), figure.panel) : 'FROM ledger';
  const params = { ...figure?.params, search: search.trim(), sought_amount: amount ?? null, offset };
  const { config } = loadPipeline(lake, slug);
  const reasonOf = config ? reasonFinder(config) : () => null;
  return withLedger(
    asking,
    { PAGE, SUMS },
    async (ask) => {
      const [page, sums] = await Promise.all([
        ask<ListedTransaction>('PAGE', params),
        ask<TransactionPage['sums'][number] & { count: number }>('SUMS', params),
      ]);
      return {
        rows: page.rows.map((row) => ({ ...row, reason: reasonOf(row) })),
        total: sums.rows.reduce((total, { count }) => total + count, 0),
        sums: sums.rows.map((sum) => ({ currency: sum.currency, amount: sum.amount })),
      };
    },
    { picked_rows, listed_rows: LISTED },
  );
}

const MERCHANTS = 'SELECT DISTINCT merchant FROM transactions WHERE merchant IS NOT NULL';
const OF_MERCHANTS = `
  SELECT ${columnsOf('t')} FROM transactions t
  WHERE merchant IN (SELECT unnest(from_json($merchants, '["VARCHAR"]'))) ORDER BY date DESC, id`;

/** `draft` is the config with the rule in it, so an override or an earlier rule that still wins is not counted. */
export function changesUnder(asking: Asking, draft: PipelineConfig, { match, pattern }: RuleKey) {
  const rows = [{ input_patterns: [pattern], output: '' }];
  const matches = ruleFinder({ ...ownRules(draft, match).lookup, children: [], rows });
  const reasonOf = reasonFinder(draft);
  return withLedger(asking, { MERCHANTS, OF_MERCHANTS }, async (ask) => {
    const all = await ask<{ merchant: string }>('MERCHANTS');
    const merchants = JSON.stringify(all.rows.map(({ merchant }) => merchant).filter(matches));
    const touched = await ask<Transaction>('OF_MERCHANTS', { merchants });
    const changed = touched.rows.filter((row) => (reasonOf(row)?.category ?? row.category) !== row.category);
    return { total: changed.length, rows: changed.slice(0, PAGE_SIZE) };
  });
}

const PARTNERS = `
  SELECT ${columnsOf('other')} FROM transactions own JOIN transactions other
    ON other.amount = -own.amount AND other.currency IS NOT DISTINCT FROM own.currency AND other.account <> own.account
  WHERE own.id = $id AND own.amount <> 0 AND NOT other.id ${IS_PAIRED}
  ORDER BY abs(other.date - own.date), other.id`;

export const partnersOf = (asking: Asking, id: string) =>
  withLedger(
    asking,
    { PARTNERS },
    async (ask) => (await ask<Transaction>('PARTNERS', { id }, MOST_PARTNERS)).rows,
  );

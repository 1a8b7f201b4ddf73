import {
  PAGE_SIZE,
  type Pair,
  type Review,
  UNCATEGORISED,
  type UnknownMerchant,
} from '../../../shared/api/spending.ts';
import { lookupsById } from '../../engine/compile/mapping/lookup.ts';
import { loadPipeline } from '../../engine/lake/pipelines.ts';
import { type Asking, IS_PAIRED, structOf, withLedger } from './ledger-queries.ts';
import { ruleCategories } from './reasons.ts';
import { suggester } from './suggestions.ts';

const unsettled = `
  FROM transactions WHERE category IN ('Transfers', 'Between accounts', '${UNCATEGORISED}') AND NOT id ${IS_PAIRED}`;

const UNKNOWN = `
  SELECT t.merchant, t.currency, count(*) AS count, -sum(t.amount) AS spent, arg_max(description, t.date) AS example
  FROM unsettled t JOIN ledger USING (id) WHERE kind = 'spending' AND t.category = '${UNCATEGORISED}'
  GROUP BY 1, 2 ORDER BY spent DESC, 1`;

/** Opposite amounts that were not paired, though nothing says that either is a purchase, a refund or pay. */
const DOUBTFUL = `
  WITH free AS (FROM unsettled WHERE transfer_hint IS DISTINCT FROM 'purchase')
  SELECT ${structOf('s')} AS sent, ${structOf('r')} AS received
  FROM free s JOIN free r ON r.amount = -s.amount AND r.currency IS NOT DISTINCT FROM s.currency
  WHERE s.amount < 0 AND r.account <> s.account AND abs(r.date - s.date) <= 10
    AND NOT contains(coalesce(s.pairing, ''), r.id)
  QUALIFY row_number() OVER (PARTITION BY s.id ORDER BY abs(r.date - s.date), r.id) = 1
  ORDER BY s.date DESC, s.id`;

const OVERRIDDEN = `
  SELECT DISTINCT merchant AS name, category FROM ledger
  WHERE id IN (SELECT unnest(from_json($ids, '["VARCHAR"]')))`;

export function review(asking: Asking): Promise<Review> {
  const { config } = loadPipeline(asking.lake, asking.slug);
  const lookups = lookupsById(config?.lookup_mappings ?? []);
  const chosenIn = (root: string) =>
    lookups
      .filter(([id]) => id.split('.')[0] === root)
      .flatMap(([, { rows }]) => rows)
      .flatMap(({ input_patterns, output }) => input_patterns.map((name) => ({ name, category: output })));
  const ids = JSON.stringify(chosenIn('overrides').map(({ name }) => name));

  return withLedger(
    asking,
    { UNKNOWN, DOUBTFUL, OVERRIDDEN },
    async (ask) => {
      const [unknown, doubtful, overridden] = await Promise.all([
        ask<UnknownMerchant>('UNKNOWN', {}, PAGE_SIZE),
        ask<Pair>('DOUBTFUL', {}, PAGE_SIZE),
        ask<{ name: string; category: string }>('OVERRIDDEN', { ids }),
      ]);
      const suggest = suggester(
        [...chosenIn('my_rules'), ...overridden.rows].filter(({ category }) => category !== UNCATEGORISED),
      );
      return {
        merchants: unknown.rows.map((row) => ({ ...row, suggestions: suggest(row.merchant) })),
        merchantCount: unknown.total,
        categories: config ? ruleCategories(config) : [],
        doubtful: doubtful.rows,
        doubtfulCount: doubtful.total,
      };
    },
    { unsettled },
  );
}
